local LOG_PORT = 0xC00004
local CYCLES_A_SECOND = machine.system.name == "genesis" and 7670453 or 7600489

-- A pad's buttons, each by its bit in `telson::Buttons`.
local function buttons(port)
  local found = {}
  for tag, inputs in pairs(machine.ioport.ports) do
    if tag:find("^:ctrl" .. port .. ":.*:PAD$") then
      for _, button in pairs(inputs.fields) do found[button.mask] = button end
    end
  end
  return found
end

local reset_button = machine.ioport.ports[":RESET"]:field(1)

requests["reset"] = function()
  reset_button:set_value(1)
end

local function after_frame()
  reset_button:clear_value()
end
