//! How each thing looks. Things that must be told apart differ in lightness, pattern or shape as well as in hue, so
//! that a picture works for colour-blind readers and in grey print.

use super::paint::{Colour, Paint, Pattern, Stroke, rgb};

pub(super) const WHITE: Colour = rgb(0xffffff);
pub(super) const INK: Colour = rgb(0x1d2733);
pub(super) const MUTED: Colour = rgb(0x566270);
pub(super) const RULE: Colour = rgb(0xd5dae0);
pub(super) const BLUE: Colour = rgb(0x0b5cad);
pub(super) const GREEN: Colour = rgb(0x00775a);
pub(super) const RED: Colour = rgb(0xc22f10);
pub(super) const ORANGE: Colour = rgb(0xf0703f);
pub(super) const PURPLE: Colour = rgb(0x7a3b96);
pub(super) const AMBER: Colour = rgb(0x9a5200);
/// For the added cameras of each model.
pub(super) const MODELS: [Colour; 6] =
    [GREEN, rgb(0xa3195b), rgb(0x8a5a00), rgb(0x3b2f8f), rgb(0x3d4a57), rgb(0x5c7a00)];

const HATCH: Pattern = Pattern { lines: "M-2 2l4-4M0 8l8-8M6 10l4-4", colour: rgb(0xe8a04c), width: 1.0 };
const CROSS: Pattern = Pattern { lines: "M0 0l8 8M0 8l8-8", colour: RED, width: 1.0 };
const DOTS: Pattern = Pattern { lines: "M1.2 2h1.6M5.2 6h1.6", colour: PURPLE, width: 1.6 };
const SHADE: Pattern = Pattern { lines: "M0 2h8M0 6h8", colour: rgb(0x3d4a57), width: 0.9 };
const WEAVE: Pattern =
    Pattern { lines: "M-2 6l4 4M0 0l8 8M6-2l4 4M-2 2l8 8M2-2l8 8", colour: rgb(0x06305a), width: 1.0 };

pub(super) const FLOOR: Paint = Paint::solid(rgb(0xf3f1ec));
pub(super) const WALL: Paint = Paint::solid(rgb(0x2f3a47));
/// Where walls are a fine mesh or much of the map, dark ones would drown the answer.
pub(super) const LIGHT_WALL: Paint = Paint::solid(rgb(0x6b7683));
pub(super) const DOOR: Paint = Paint::solid(rgb(0xb98a5a)).edge(rgb(0x5e4023), 1.0);
pub(super) const OPENED_DOOR: Paint = Paint::solid(rgb(0xa8ebd2)).edge(GREEN, 2.0);
pub(super) const GLASS: Paint = Paint::solid(rgb(0xb3bcc5)).edge(rgb(0x5d6a77), 1.0);
pub(super) const SEEN: Paint = Paint::solid(rgb(0xd9ebf9));
/// Seen floor, from that of no band up to the sharpest.
pub(super) const BANDS: [Paint; 5] = [
    Paint::solid(rgb(0xedf5fc)),
    Paint::solid(rgb(0xdfeefa)),
    Paint::solid(rgb(0xc7e0f5)),
    Paint::solid(rgb(0xabd0f0)),
    Paint::solid(rgb(0x8dbeea)),
];
pub(super) const DEAD_ZONE: Paint = Paint::line(rgb(0x3d4a57), 0.9).pattern(&SHADE);
pub(super) const ALONE: Paint = Paint::NONE.pattern(&WEAVE);
pub(super) const PICKED: Paint = Paint::solid(rgb(0x0b5cad).alpha(0x4d)).edge(rgb(0x06305a), 2.0);
pub(super) const UNSEEN_DOOR: Paint = Paint::solid(rgb(0xfdeed9)).edge(RED, 1.6);
pub(super) const BLIND: Paint = Paint::solid(rgb(0xfdeed9)).pattern(&HATCH);
pub(super) const VIEW: Paint = Paint::solid(rgb(0x2b86d3).alpha(0x21)).edge(rgb(0x7fb2de), 0.7);
pub(super) const BARRIER: Paint = Paint::solid(rgb(0xb5d8f5)).edge(BLUE, 1.6);
pub(super) const START: Paint = Paint::solid(rgb(0x00775a).alpha(0x24)).edge(GREEN, 1.6).dashed();
pub(super) const GOAL: Paint = Paint::solid(rgb(0xf0703f).alpha(0x38)).edge(AMBER, 2.0);
pub(super) const ZONE: Paint = Paint::solid(rgb(0x7a3b96).alpha(0x12)).edge(PURPLE, 1.6).dashed();
pub(super) const MUST_SEE: Paint = Paint::solid(rgb(0x7a3b96).alpha(0x12)).edge(PURPLE, 2.6);
pub(super) const MUST_HIDE: Paint = Paint::line(PURPLE, 1.6).pattern(&DOTS);
pub(super) const MOUNT: Paint = Paint::line(rgb(0x8794a1), 0.8);
pub(super) const AT_FAULT: Paint = Paint::line(RED, 2.4).pattern(&CROSS);
pub(super) const GRID: Paint = Paint::line(rgb(0x1d2733).alpha(0x14), 1.0);
pub(super) const BORDER: Paint = Paint::line(RULE, 1.0);
/// Under a drawing, whose own walls must show.
pub(super) const PALE_WALL: Paint = Paint::solid(rgb(0x9aa3ad));
pub(super) const PALE_GLASS: Paint = Paint::solid(rgb(0xc6f0ec)).edge(rgb(0x3c8f88), 1.0);
pub(super) const ROOM: Paint = Paint::line(rgb(0x7a3b96).alpha(0x59), 0.8);
/// In the preview of an import, where a misread wall must stand out from the drawing.
pub(super) const TRACED_FLOOR: Paint = Paint::solid(rgb(0x2b86d3).alpha(0x29));
pub(super) const TRACED_WALL: Paint = Paint::solid(rgb(0xd9480f).alpha(0x6b)).edge(rgb(0xa8360a), 0.7);

// A building's solids are thin, so each has an edge that keeps it in sight on a large floor.
pub(super) const SOLID_WALL: Paint = WALL.edge(rgb(0x2f3a47), 0.5);
/// The inside of a thick wall or a block, which would drown the floor if it were dark.
pub(super) const MASS: Paint = Paint::solid(rgb(0xd3d8de));
pub(super) const LOW_WALL: Paint = Paint::solid(rgb(0x9aa3ad)).edge(rgb(0x566270), 0.7);
pub(super) const FENCE: Paint = Paint::line(rgb(0x3d4a57), 1.0).dashed();
pub(super) const WINDOW: Paint = Paint::solid(rgb(0xd8f4f6)).edge(rgb(0x3c8f98), 0.9);
pub(super) const DOOR_LEAF: Paint = Paint::solid(rgb(0xdcb98f)).edge(rgb(0x7a5428), 0.9);
pub(super) const GLASS_DOOR: Paint = Paint::solid(rgb(0xd8f4f6)).edge(rgb(0x7a5428), 1.2);
pub(super) const DOORWAY: Paint = Paint::solid(WHITE).edge(rgb(0x8794a1), 0.7).dashed();
pub(super) const OBSTACLE: Paint = Paint::solid(rgb(0xdfe3e7)).edge(rgb(0x6b7683), 0.9);
pub(super) const OUTDOORS: Paint = Paint::solid(rgb(0xedf1e6));
pub(super) const FOOTPRINT: Paint = Paint::line(BLUE.alpha(0x70), 0.7).stroke(Stroke::Round);
pub(super) const WATCHED: Paint = Paint::solid(rgb(0xc9e2f6)).edge(rgb(0x7fb2de), 0.7);
pub(super) const DEMAND: Paint = Paint::solid(PURPLE.alpha(0x1c)).edge(PURPLE, 1.6);
pub(super) const PRIVATE: Paint = Paint::solid(rgb(0xf6eff9)).pattern(&FINE_DOTS);
pub(super) const MASKED: Paint = Paint::solid(rgb(0xeceef1)).pattern(&FINE_SHADE);
const FINE_DOTS: Pattern = Pattern { colour: rgb(0xb58ac9), ..DOTS };
const FINE_SHADE: Pattern = Pattern { colour: rgb(0xb4bcc5), ..SHADE };
/// For the rooms of a plan as it was read, in turn.
pub(super) const ROOMS: [Colour; 7] =
    [rgb(0xdcecf9), rgb(0xe3f3df), rgb(0xfcf3d3), rgb(0xe9e4f6), rgb(0xd9f2ef), rgb(0xfae5e8), rgb(0xebeddb)];
