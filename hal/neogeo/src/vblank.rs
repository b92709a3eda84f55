//! The steps of the vertical blank.

telson::trace::name_steps! {
    vblank:
    1 => SEND_COLOURS, "send colours";
    2 => SEND_LEVEL, "send the level's sprites";
    3 => SEND_ACTORS, "send the actors' sprites";
    4 => SEND_BACKDROP, "send the backdrop's sprites";
    5 => REDRAW_TILES, "redraw dirty tiles";
    6 => WRITE_TEXT, "write strips and panel text";
    7 => ORDER_SOUND, "order sound";
}
