-- Makes MAME behave like BlastEm under a debugger: it prints the game's lines, and while paused it
-- answers requests in GDB's packets on its standard streams.

-- MAME runs the script again after its own reset. Being global also keeps the taps alive.
if TAPS then return end
TAPS = {}

local machine = manager.machine
local cpu = machine.devices[":maincpu"]
local memory = cpu.spaces["program"]

local SET_DEBUG_TEXT = 0x9E

local is_stepping = false
local accesses = {}

-- Each request's pattern, and the function that answers it.
local requests = {}

local function say(...)
  io.stdout:write(...)
  io.stdout:flush()
end

-- The machine's own script goes here.
--MACHINE--

local pause, reply

-- After a record of a save, the game waits while the session keeps its store.
local is_storing = false
local function hear(text)
  say("KDEBUG MESSAGE: ", text, "\n")
  is_storing = is_storing or text:find("^S")
  if is_storing and text:find("%.$") then
    is_storing = false
    reply("S05")
    pause()
  end
end

local line = {}
table.insert(TAPS, memory:install_write_tap(LOG_PORT, LOG_PORT + 1, "log", function(_, word)
  if word >> 8 ~= SET_DEBUG_TEXT then return end
  if word & 0xFF ~= 0 then
    line[#line + 1] = string.char(word & 0xFF)
  else
    hear(table.concat(line))
    line = {}
  end
end))

requests["m(%x+),(%x+)"] = function(address, length)
  local digits = {}
  for offset = 0, tonumber(length, 16) - 1 do
    digits[#digits + 1] = ("%02x"):format(memory:read_u8(tonumber(address, 16) + offset))
  end
  return table.concat(digits)
end

requests["M(%x+),%x+:(%x*)"] = function(address, digits)
  for position, byte in digits:gmatch("()(%x%x)") do
    memory:write_u8(tonumber(address, 16) + position // 2, tonumber(byte, 16))
  end
end

requests["p11"] = function()
  return ("%08x"):format(cpu.state["PC"].value)
end

local REGISTERS = { "D0", "D1", "D2", "D3", "D4", "D5", "D6", "D7", "A0", "A1", "A2", "A3", "A4", "A5", "A6", "SP", "SR", "PC" }

requests["g"] = function()
  local longs = {}
  for number, name in ipairs(REGISTERS) do longs[number] = ("%08x"):format(cpu.state[name].value) end
  return table.concat(longs)
end

requests["P(%x+)=(%x+)"] = function(number, value)
  cpu.state[REGISTERS[tonumber(number, 16) + 1]].value = tonumber(value, 16)
end

-- MAME's number for the breakpoint at each address.
local breakpoints = {}

requests["Z0,(%x+),2"] = function(address)
  breakpoints[address] = cpu.debug:bpset(tonumber(address, 16), "1", "")
end

requests["z0,(%x+),2"] = function(address)
  cpu.debug:bpclear(breakpoints[address])
  breakpoints[address] = nil
end

requests["hold (%d) (%d+)"] = function(port, held)
  for bit, button in pairs(buttons(port)) do
    button:set_value(tonumber(held) & bit)
  end
end

-- Replaces a button's keys, and keeps its place on a game controller.
requests["bind (%d) (%d+) (%S+)"] = function(port, bit, key)
  local button = buttons(port)[tonumber(bit)]
  if not button then return end
  local controller = machine.input:seq_to_tokens(button:default_input_seq("standard")):match(" OR JOYCODE%S+")
  button:set_input_seq("standard", machine.input:seq_from_tokens(key .. (controller or "")))
end

requests["screenshot (%S+)"] = function(name)
  assert(not machine.screens:at(1):snapshot(name))
end

requests["record (%S+)"] = function(file)
  machine.debugger:command("trace " .. file .. ',0,noloop,{tracelog "%X ",totalcycles}')
end

requests["record (%S+) (%x+)"] = function(file, address)
  machine.debugger:command("trace " .. file .. ',0,noloop,{tracelog "%X,%X,%X ",totalcycles,sp,d@0x' .. address .. "}")
end

local function note(access)
  accesses[#accesses + 1] = math.floor(machine.time:as_double() * CYCLES_A_SECOND + 0.5) .. ":" .. access
end

requests["watch (%d+) (%d+)"] = function(first, last)
  first, last = tonumber(first), tonumber(last)
  table.insert(TAPS, memory:install_read_tap(first, last, "watch", function(address)
    note(address)
  end))
  table.insert(TAPS, memory:install_write_tap(first, last, "watch", function(address, word, mask)
    note(address .. "=" .. (word & mask))
  end))
end

requests["accesses"] = function()
  local text = table.concat(accesses, " ")
  accesses = {}
  return text
end

local function answer(request)
  for pattern, handler in pairs(requests) do
    if request:find("^" .. pattern .. "$") then return handler(request:match(pattern)) or "OK" end
  end
  error("unknown request " .. request)
end

function reply(text)
  local checksum = 0
  for index = 1, #text do checksum = checksum + text:byte(index) end
  say("$", text, ("#%02x"):format(checksum & 0xFF))
end

-- Answers requests until one says to run: `frame` for one video frame, or `c` for good. `k` ends MAME.
local function serve()
  for packet in io.stdin:lines() do
    local request = packet:match("%$(.*)#")
    is_stepping = request == "frame"
    if request == "k" then return machine:exit() end
    if is_stepping or request == "c" then return end
    reply(answer(request))
  end
  os.exit(0)
end

-- MAME would print an error and carry on, and the session would wait for its answer.
function pause()
  local succeeded, problem = pcall(serve)
  if not succeeded then
    say(problem, "\n")
    os.exit(1)
  end
end

emu.register_frame_done(function()
  after_frame()
  if not is_stepping then return end
  reply("S05")
  pause()
end)

-- MAME calls this while it is at a breakpoint, before its debugger with no window lets the game go on.
emu.register_periodic(function()
  if not (next(breakpoints) and machine.debugger.execution_state == "stop") then return end
  reply("S05")
  pause()
  machine.debugger.execution_state = "run"
end)

-- With a script loaded, MAME's own way out often ends in a segmentation fault.
-- It has written the machine's own battery RAM by now, but not that of a cartridge or a card.
emu.register_stop(function()
  for _, image in pairs(machine.images) do image:unload() end
  os.exit(0)
end)

pause()
