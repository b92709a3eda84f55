//! Where Scorpion reads a map otherwise than Tiled does.

use std::fs;

use crate::project::Project;
use crate::{assert_mentions, text};

/// The yard, with more at the end of its map.
fn yard_with(elements: &str) -> Project {
    let project = Project::yard();
    let map = fs::read_to_string(project.folder().join("maps/yard.tmx")).unwrap();
    project.file("maps/yard.tmx", map.replace("</map>", &format!("{elements}</map>")))
}

#[test]
fn hidden_things_count_and_a_template_is_only_a_name() {
    let flipped = 0xA000_0000_u32;
    let project = yard_with(&format!(
        "<group visible='0'><layer name='trim'><data encoding='csv'>{}{}</data></layer><objectgroup visible='0'>\
         <object id='2' x='40.6' y='8' template='..\\lost\\Shell.tx'/>\
         <object id='3' type='hero'><polygon points='0,0 -1.25,9'/></object>\
         <object id='4' width='8' height='8'><properties><property name='TeleportName'>home\n</property></properties></object>\
         </objectgroup></group>",
        flipped | 513,
        ",0".repeat(32 * 14 - 1),
    ));
    assert_mentions(
        &text(&project.import(), "assets/levels/yard.tmx"),
        &[
            &format!("{},0,", flipped | 17),
            r#"type="Shell" name="" x="41" y="8""#,
            r#"<polygon points="0,0 -1.25,9"/>"#,
            r#"type="spot" name="home""#,
        ],
    );
}

#[test]
fn what_scorpion_cannot_have_read_is_refused() {
    let refusal = |elements| yard_with(elements).refusal();
    let small = "<layer name='small' width='1' height='1'><data encoding='csv'>0</data></layer>";
    assert_mentions(&refusal(small), &["maps/yard.tmx, layer \"small\"", "not the size of its map"]);
    assert_mentions(&refusal("<tileset firstgid='900'/>"), &["maps/yard.tmx", "export it to a file"]);
}
