//! Seeded random buildings, as plan files: three rooms and a yard, with all that makes a building hard.

use std::fmt::Write;

use fastrand::Rng;

type Spot = [f64; 2];

/// Where a building lies on the map.
#[derive(Debug, Clone, Copy, Default)]
pub struct Placing {
    /// Degrees clockwise.
    pub turn: f64,
    pub shift: Spot,
}

impl Placing {
    pub fn any(rng: &mut Rng) -> Self {
        let far = [0.0, 50.0, 5e6][rng.usize(..3)];
        Self {
            turn: if rng.u8(..4) == 0 { 0.0 } else { 360.0 * rng.f64() },
            shift: [far * rng.f64(), -far * rng.f64()],
        }
    }
}

/// What a plan holds besides its building.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Contents {
    /// Cameras of every kind, set in any way.
    Cameras,
    /// Models that are for sale, and demands that they can mostly meet.
    Models,
}

/// The name of each model, its keys, and the ends of its zoom.
const MODELS: [(&str, &str, Spot); 6] = [
    ("dome", "fov = 103\nvertical_fov = 55\npixels = 2688\nrange = 9\nprice = 129\noutdoor = false", [103.0; 2]),
    (
        "zoom",
        "fov = [30, 108]\nvertical_fov = [17, 58]\ndetect = 70\nprice = 249.5\ninstall = 40\noutdoor = true",
        [30.0, 108.0],
    ),
    (
        "quad",
        "fov = [40, 96]\nvertical_fov = [30, 70]\npixels = 2592\nheads = 3\nprice = 420\noutdoor = true",
        [40.0, 96.0],
    ),
    ("fisheye", "fov = 360\nvertical_fov = 180\npixels = 3504\nprice = 399", [360.0; 2]),
    ("panorama", "fov = 190\nvertical_fov = 44\npixels = 5120\nprice = 289", [190.0; 2]),
    ("wedge", "fov = 80\npixels = 1280\nprice = 99", [80.0; 2]),
];

/// The text of a plan. The same `rng` gives the same building, wherever it is placed.
///
/// Its first floor has the zones "Hall", "Store" and "Back", and mostly a "Yard".
pub fn site(rng: &mut Rng, placing: Placing, contents: Contents) -> String {
    let mut site = Site { rng, placing, contents, text: String::new(), floor: "", clutter: Vec::new() };
    let density = site.pick(&["", "density = 'observe'", "density = 'recognise'"]);
    let (height, mounts) = (site.between(2.3, 3.4), site.pick(&["", "", "", "mounts = 'ceiling'"]));
    site.text = format!("version = 3\n[defaults]\nheight = {height}\n{density}\n{mounts}\n");
    for (place, (name, keys, _)) in MODELS.into_iter().enumerate() {
        if contents == Contents::Cameras || place == 1 || site.one_in(3) {
            writeln!(site.text, "[model.{name}]\n{keys}").unwrap();
        }
    }
    if site.one_in(8) {
        site.text += "[floor.ground]\n[floor.first]\nelevation = 3.5\n";
        site.storey();
        site.floor = "floor = 'first'";
    }
    site.storey();
    site.text
}

struct Site<'a> {
    rng: &'a mut Rng,
    placing: Placing,
    contents: Contents,
    text: String,
    /// The key that names the floor of each item.
    floor: &'static str,
    /// The centre, the radius and the height of each obstacle on it.
    clutter: Vec<(Spot, f64, f64)>,
}

fn rectangle([left, bottom]: Spot, [right, top]: Spot) -> [Spot; 4] {
    [[left, bottom], [right, bottom], [right, top], [left, top]]
}

fn along(from: Spot, to: Spot, share: f64) -> Spot {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

fn distance(from: Spot, to: Spot) -> f64 {
    (to[0] - from[0]).hypot(to[1] - from[1])
}

impl Site<'_> {
    /// In whole thousandths.
    fn between(&mut self, least: f64, most: f64) -> f64 {
        ((least + (most - least) * self.rng.f64()) * 1e3).round() / 1e3
    }

    fn one_in(&mut self, count: u8) -> bool {
        self.rng.u8(..count) == 0
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn spot(&self, [x, y]: Spot) -> String {
        let ((sin, cos), [east, north]) = (self.placing.turn.to_radians().sin_cos(), self.placing.shift);
        format!("[{:.7}, {:.7}]", east + x * cos + y * sin, north + y * cos - x * sin)
    }

    fn spots(&self, spots: &[Spot]) -> String {
        format!("[{}]", Vec::from_iter(spots.iter().map(|&spot| self.spot(spot))).join(", "))
    }

    fn heading(&self, degrees: f64) -> f64 {
        (degrees + self.placing.turn).rem_euclid(360.0)
    }

    fn item(&mut self, kind: &str, shape: &str, spots: &[Spot], keys: &str) {
        let spots = if shape == "at" { self.spot(spots[0]) } else { self.spots(spots) };
        writeln!(self.text, "[[{kind}]]\n{shape} = {spots}\n{keys}\n{}", self.floor).unwrap();
    }

    fn storey(&mut self) {
        self.clutter.clear();
        let (width, depth) = (self.between(7.0, 12.0), self.between(5.5, 9.0));
        let (south, slant) = (self.between(3.5, width - 3.0), self.pick(&[0.0, 0.0, 0.6, -0.9]));
        let (south, north, share) = ([south, 0.0], [south + slant, depth], self.between(0.4, 0.6));
        let (fork, east, corners) =
            (along(south, north, share), [width, depth * share], rectangle([0.0; 2], [width, depth]));
        let half = self.pick(&[0.01, 0.05, 0.15]);
        if self.one_in(3) {
            let holes = format!("holes = [{}]", self.spots(&rectangle([half; 2], [width - half, depth - half])));
            self.item("wall", "area", &rectangle([-half; 2], [width + half, depth + half]), &holes);
        } else {
            let ring = [&[[0.5, 0.0]], &corners[1..], &[corners[0], [0.5, 0.0]]].concat();
            self.item("wall", "line", &ring, &format!("thickness = {}", 2.0 * half));
        }
        self.partition(south, fork);
        self.partition(fork, north);
        self.partition(fork, east);
        let entrance =
            self.pick(&["", "", "sight = 'glass'", "must = 'see'", "must = 'see'\ninto = 'Hall'", "task = 'face'"]);
        self.item("door", "line", &[[1.2, 0.0], [2.2, 0.0]], &format!("name = 'Entrance'\n{entrance}"));
        if self.one_in(2) {
            self.item("window", "line", &[[width - 2.2, 0.0], [width - 0.6, 0.0]], "");
        }
        let mut rooms = vec![
            [corners[0], south, north, corners[3]],
            [south, corners[1], east, fork],
            [fork, east, corners[2], north],
        ];
        let own = ["", "", "must = 'hide'", "must = 'mask'", "weight = 0\nmount = false", "weight = 3", "height = 2.2"];
        for (room, name) in rooms.clone().iter().zip(["Hall", "Store", "Back"]) {
            let keys = if name == "Hall" { "" } else { self.pick(&own) };
            self.item("zone", "area", room, &format!("name = '{name}'\n{keys}"));
        }
        if !self.one_in(3) {
            rooms.push(rectangle([0.0, -self.between(3.0, 5.0)], [width, 0.0]));
            self.yard(rooms[3]);
        }
        for _ in 0..self.rng.u8(..5) {
            let room = self.pick(&rooms);
            self.obstacle(room);
        }
        let patches = Vec::from_iter((0..self.rng.u8(..4)).map(|place| self.patch(place, rooms[0], corners)));
        for _ in 0..if self.contents == Contents::Cameras { self.rng.u8(1..7) } else { 0 } {
            let room = if self.rng.bool() { rooms[0] } else { self.pick(&rooms) };
            let target = self.pick(&[&patches[..], &[[1.7, 1.0], fork, corners[2]]].concat());
            self.camera(room, target);
        }
    }

    /// A wall between two rooms, with a way or a view through it.
    fn partition(&mut self, from: Spot, to: Spot) {
        let (length, width) = (distance(from, to), self.between(0.6, 1.0));
        let start = self.between(0.5, length - 0.5 - width);
        let opening = [start, start + width].map(|metres| along(from, to, metres / length));
        let keys = self.pick(&["", "", "", "", "height = 1.5", "height = 2.25", "sight = 'glass'", "mount = false"]);
        let pieces = match self.rng.u8(..6) {
            0 | 1 => vec![[from, opening[0]], [opening[1], to]],
            kind => {
                let sight = self.pick(&["", "", "sight = 'clear'", "sight = 'glass'"]);
                self.item(if kind == 2 { "window" } else { "door" }, "line", &opening, sight);
                vec![[from, to]]
            }
        };
        let half = self.pick(&[0.005, 0.015, 0.06]);
        for [one, other] in pieces {
            let side = [(from[1] - to[1]) / length * half, (to[0] - from[0]) / length * half];
            let off = |spot: Spot, sign: f64| [spot[0] + sign * side[0], spot[1] + sign * side[1]];
            match self.rng.bool() {
                true => {
                    self.item("wall", "area", &[off(one, -1.0), off(other, -1.0), off(other, 1.0), off(one, 1.0)], keys)
                }
                false => self.item("wall", "line", &[one, other], &format!("thickness = {}\n{keys}", 2.0 * half)),
            }
        }
    }

    fn yard(&mut self, corners: [Spot; 4]) {
        let keys = self.pick(&["", "", "weight = 0", "density = 'detect'", "target_height = 0.5", "must = 'mask'"]);
        self.item("zone", "area", &corners, &format!("name = 'Yard'\noutdoor = true\n{keys}"));
        if self.one_in(2) {
            let keys = self.pick(&["sight = 'clear'\nheight = 2", "height = 1", "height = 1.8"]);
            self.item("wall", "line", &corners[..2], keys);
        }
        if self.one_in(2) && !keys.contains("mask") {
            let (at, height) = ([self.between(1.0, 6.0), corners[0][1] + 0.3], self.between(3.0, 6.0));
            self.item("pole", "at", &[at], &format!("height = {height}\ncameras = 2"));
        }
    }

    /// A point of `room` that is at least about `margin` metres from its sides.
    fn inside(&mut self, room: [Spot; 4], margin: f64) -> Spot {
        let [across, up] =
            [1, 3].map(|next| margin / distance(room[0], room[next])).map(|edge| self.between(edge, 1.0 - edge));
        along(along(room[0], room[1], across), along(room[3], room[2], across), up)
    }

    /// A polygon around `centre` that reaches at most `radius` from it, and may be hollow on a side.
    fn blob(&mut self, centre: Spot, radius: f64) -> Vec<Spot> {
        let (corners, first) = (self.rng.u8(3..7), self.between(0.0, 7.0));
        let corner = |place: u8| {
            let (sin, cos) = (first + std::f64::consts::TAU * f64::from(place) / f64::from(corners)).sin_cos();
            let reach = radius * self.between(0.35, 1.0);
            [centre[0] + reach * cos, centre[1] + reach * sin]
        };
        (0..corners).map(corner).collect()
    }

    fn obstacle(&mut self, room: [Spot; 4]) {
        let (centre, radius, height) = (self.inside(room, 1.0), self.between(0.15, 0.8), self.between(0.3, 3.6));
        // What lies in front of the entrance stays free.
        if distance(centre, [1.7, 0.5]) > 1.8 {
            let (outline, sight) =
                (self.blob(centre, radius), self.pick(&["", "", "", "sight = 'glass'", "mount = true"]));
            self.item("obstacle", "area", &outline, &format!("height = {height}\n{sight}"));
            self.clutter.push((centre, radius, height));
        }
    }

    fn is_free(&self, spot: Spot, margin: f64, height: f64) -> bool {
        self.clutter.iter().all(|&(centre, radius, top)| top < height || distance(spot, centre) > radius + margin)
    }

    /// A zone over others, which may be tiny. One that must be seen has its centre, which is returned, in the `hall`.
    fn patch(&mut self, place: u8, hall: [Spot; 4], all: [Spot; 4]) -> Spot {
        let is_demand = self.one_in(2);
        let centre = if is_demand { self.inside(hall, 0.8) } else { self.inside(all, 0.3) };
        let facing = f64::from(self.rng.u16(..360));
        let facing = self.heading(facing);
        let (radius, keys) = match (is_demand && self.is_free(centre, 0.3, 0.0), self.rng.u8(..6)) {
            (true, 0) => (0.3, format!("task = '{}'\nfacing = {facing}", self.pick(&["face", "plate"]))),
            (true, 1) => (0.6, "must = 'see'\nsingle = true\nmodels = ['zoom']".to_owned()),
            (true, 2) => (0.5, "must = 'see'\nviews = 2".to_owned()),
            (true, _) => (self.pick(&[0.08, 0.4, 1.2]), "must = 'see'".to_owned()),
            (false, 0) if self.contents == Contents::Cameras => (self.pick(&[0.08, 0.3]), "must = 'hide'".to_owned()),
            (false, 0 | 1) => (0.4, "must = 'mask'".to_owned()),
            (false, 2) => (1.2, format!("facing = {facing}\nmax_side = {}\nmax_down = 50", self.between(20.0, 120.0))),
            (false, 3) => (2.0, format!("target_height = {}", self.between(0.0, 2.2))),
            (false, 4) => (self.pick(&[0.2, 2.5]), format!("weight = {}", self.rng.u8(..9))),
            (false, _) => (1.5, format!("density = {}", self.between(30.0, 400.0))),
        };
        let outline = self.blob(centre, radius);
        self.item("zone", "area", &outline, &format!("name = 'Patch {place}'\n{keys}"));
        centre
    }

    /// A camera in `room`, which as often as not looks at `target`.
    fn camera(&mut self, room: [Spot; 4], target: Spot) {
        let (at, height) =
            (self.inside(room, 0.3), if self.one_in(5) { self.between(0.4, 2.0) } else { self.between(2.0, 5.0) });
        if !self.is_free(at, 0.02, height) {
            return;
        }
        let (name, _, [narrow, wide]) = self.pick(&MODELS);
        let mut head = || {
            let (heading, tilt) = match self.rng.u8(..8) {
                0 => (self.between(0.0, 360.0), self.pick(&[0.0, 90.0])),
                1..4 => (self.between(0.0, 360.0), self.between(-20.0, 90.0)),
                _ => (
                    (target[0] - at[0]).atan2(target[1] - at[1]).to_degrees(),
                    (height - 1.6).atan2(distance(at, target)).to_degrees(),
                ),
            };
            let mut keys = vec![format!("heading = {}", self.heading(heading))];
            keys.extend((name != "wedge" && !self.one_in(6)).then(|| format!("tilt = {tilt}")));
            keys.extend((narrow < wide).then(|| format!("fov = {}", self.between(narrow, wide))));
            keys
        };
        let keys = match name {
            "quad" => format!("head = [{}]", [(); 3].map(|()| format!("{{ {} }}", head().join(", "))).join(", ")),
            _ => head().join("\n"),
        };
        self.item("camera", "at", &[at], &format!("model = '{name}'\nheight = {height}\n{keys}"));
    }
}
