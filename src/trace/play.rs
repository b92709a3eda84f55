//! The steps of the play cycle, around those of each actor's [update](super::update).

super::name_steps! {
    play:
    1 => RUN_COMMANDS, "commands";
    2 => TICK_GAME, "on_tick, the level timer and scripts";
    3 => DISMISS_TALKPAD, "dismiss the talkpad";
    4 => AUTO_SCROLL, "auto scroll";
    5 => WAKE_SLEEPERS, "wake dormant actors";
    7 => RESOLVE_COLLISIONS, "collisions";
    8 => RESOLVE_STRIKES, "melee";
    9 => SORT_BY_DEPTH, "sort by depth";
    10 => FOLLOW_WITH_CAMERA, "the camera follows";
    11 => ANIMATE_TILES, "animate tiles";
    12 => RUN_BLOCK_CLOCK, "the block clock";
    13 => RUN_BLINK_CLOCK, "the blink clock";
    14 => DRIFT_BACKDROP, "drift, then level loads, saves and new scripts";
}
