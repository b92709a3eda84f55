//! The steps of the render cycle.

super::name_steps! {
    render:
    1 => READ_PADS, "read the pads";
    2 => UPDATE_STRIPS, "load a scene, update the strips";
    3 => UPDATE_MAIN_PANEL, "update the main panel";
    4 => END_WITHOUT_LEVEL, "end the frame if no level shows";
    5 => CATCH_UP, "take the last picture back";
    6 => DRAW_TILES_BEFORE_ACTORS, "draw tiles";
    7 part 1 => PLACE_LOCKED_ACTORS, "place locked actors";
    7 part 2 => DRAW_ACTORS, "draw actors";
    8 => DRAW_FOREGROUND, "draw the foreground";
    9 => FADE, "fade";
    10 => SET_SCROLL, "set the scroll";
    11 => DRAW_TILES, "draw tiles";
    12 => PRESENT, "hand the picture over";
}
