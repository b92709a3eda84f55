//! The steps of the play cycle that make up one actor's update.

super::name_steps! {
    play:
    6 part 1 => ATTACK, "attack";
    6 part 2 => OVERLAP_BLOCKS, "overlap blocks";
    6 part 3 => OVERLAP_EVENTS, "enter and leave events";
    6 part 4 => TICK_ACTOR, "on_tick, the timer and scripts";
    6 part 5 => APPLY_PUSH, "be pushed";
    6 part 6 => MOVE, "move";
    6 part 7 => RIDE_PLATFORM, "ride a platform";
    6 part 8 => SCROLL_WITH_CAMERA, "scroll with the camera";
    6 part 9 => REPEAT_CUE, "repeat a cue";
    6 part 10 => ANIMATE, "animate";
    6 part 11 => LEAVE_VIEW, "the hooks for being out of the view";
    6 part 12 => RECORD_POSITION, "record the box, recycle if far";
    6 part 13 => FOLLOW_DEPTH, "update the depth";
}
