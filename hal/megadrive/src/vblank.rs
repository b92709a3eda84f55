//! The steps of the vertical blank.

telson::trace::name_steps! {
    vblank:
    1 => SHUT_OUT_Z80, "keep the Z80 off the bus";
    2 => SEND_SCROLL, "send the scroll tables";
    3 => SEND_COLOURS, "send colours, set up strips";
    4 => SEND_PATTERNS, "send patterns";
    5 => SEND_SPRITES, "send the sprite table";
    6 => REDRAW_TILES, "redraw dirty tiles";
    7 => WRITE_TEXT, "write panel text";
    8 => ORDER_SOUND, "order sound, let the Z80 in";
}
