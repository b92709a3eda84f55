//! The steps of the vertical blank.

telson::trace::name_steps! {
    vblank:
    1 => READ_CONTROLS, "read the controls";
    2 => FLIP_PANELS, "flip the panels";
    3 => INTERPOLATE, "move the rest of the way";
    4 => REGENERATE_COPPER, "regenerate the copper list";
    5 => SCROLL_BITMAP, "scroll the bitmap";
    6 => PLACE_SPRITES, "place the hardware sprites";
    7 => WRITE_COLOURS, "write colours";
    8 => FINISH_COPPER, "finish the copper list";
}
