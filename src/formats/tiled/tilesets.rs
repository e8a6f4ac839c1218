//! What a tile id stands for: a tile of some tileset, mirrored in some way, with a size, a class and collision shapes.

use kurbo::{Affine, Rect, Vec2};
use rustc_hash::FxHashMap;

use super::data::ID_BITS;
use super::lenient::Property;
use super::model::{Key, Object, Tile, Tileset};
use super::screen::Screen;
use super::shape::Shape;

/// The top bits of an id, in the order in which they act: swap x and y, mirror x, mirror y.
const FLIPS: [(u32, Affine); 3] =
    [(1 << 29, Affine::new([0.0, 1.0, 1.0, 0.0, 0.0, 0.0])), (1 << 31, Affine::FLIP_X), (1 << 30, Affine::FLIP_Y)];

/// The tilesets of a map and of its templates.
#[derive(Debug)]
pub(super) struct Tilesets {
    /// The first is empty, and stands for any that is not known.
    sets: Vec<Tileset>,
    /// The first id of each of the map's own, ascending, with its place in `sets`.
    firsts: Vec<(u32, usize)>,
    /// The place of each described tile in its tileset's list, by the tileset's place and the tile's own id.
    described: FxHashMap<(usize, u32), usize>,
}

/// A tile as it is put on the map.
#[derive(Clone, Copy)]
pub(super) struct Sprite<'a> {
    set: &'a Tileset,
    tile: Option<&'a Tile>,
    flips: u32,
}

impl Tilesets {
    pub(super) fn new() -> Self {
        Self { sets: vec![Tileset::default()], firsts: Vec::new(), described: FxHashMap::default() }
    }

    /// Keeps `tileset`, and gives its place.
    pub(super) fn add(&mut self, tileset: Tileset) -> usize {
        let set = self.sets.len();
        self.described.extend(tileset.tiles.iter().enumerate().map(|(at, tile)| ((set, tile.id), at)));
        self.sets.push(tileset);
        set
    }

    /// Says that the map's ids from `first` are those of the tileset at the place `set`.
    pub(super) fn number(&mut self, first: u32, set: usize) {
        self.firsts.insert(self.firsts.partition_point(|&(other, _)| other <= first), (first, set));
    }

    /// The tile that the map calls `id`.
    pub(super) fn key(&self, id: u32) -> Key {
        let before = &self.firsts[..self.firsts.partition_point(|&(first, _)| first <= id & ID_BITS)];
        self.key_in(before.last().copied().unwrap_or_default(), id)
    }

    /// The tile `id` of the tileset at the place `set`, whose ids start at `first`.
    pub(super) fn key_in(&self, (first, set): (u32, usize), id: u32) -> Key {
        let tile = (id & ID_BITS).checked_sub(first).and_then(|own| self.described.get(&(set, own)).copied());
        Key { set, tile, flips: id & !ID_BITS }
    }

    pub(super) fn sprite(&self, Key { set, tile, flips }: Key) -> Sprite<'_> {
        let set = &self.sets[set];
        Sprite { set, tile: tile.map(|at| &set.tiles[at]), flips }
    }

    pub(super) fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.sets.iter().flat_map(|set| &set.tiles)
    }
}

impl<'a> Sprite<'a> {
    pub(super) fn class(self) -> &'a str {
        self.tile.map_or("", Tile::class)
    }

    pub(super) fn properties(self) -> &'a [Property] {
        self.tile.map_or(&[], |tile| &tile.properties)
    }

    /// The size of its picture, if the tileset says.
    pub(super) fn size(self) -> Option<Vec2> {
        let own =
            self.tile.into_iter().flat_map(|tile| [[tile.width, tile.height], [tile.imagewidth, tile.imageheight]]);
        let mut sizes = own.chain([[self.set.tilewidth, self.set.tileheight]]);
        sizes.find(|size| !size.contains(&0)).map(|[width, height]| Vec2::new(width.into(), height.into()))
    }

    /// The size that it is shown at on a layer of tiles.
    pub(super) fn size_on_layer(self, screen: &Screen) -> Vec2 {
        self.size().filter(|_| self.set.tilerendersize != "grid").unwrap_or(screen.tile)
    }

    /// The point that places it as an object, as shares of its width and height from the top left.
    pub(super) fn anchor(self, screen: &Screen) -> Vec2 {
        let name = match self.set.objectalignment.as_str() {
            "" | "unspecified" if screen.is_isometric => "bottom",
            "" | "unspecified" => "bottomleft",
            name => name,
        };
        let share = |low, high| f64::from(1 + u8::from(name.contains(high)) - u8::from(name.contains(low))) / 2.0;
        Vec2::new(share("left", "right"), share("top", "bottom"))
    }

    /// How it is mirrored, about the origin.
    pub(super) fn flip(self) -> Affine {
        FLIPS.iter().filter(|(bit, _)| self.flips & bit != 0).fold(Affine::IDENTITY, |before, &(_, flip)| flip * before)
    }

    /// From the pixels of its picture to those of a box of size `shown`, which the tileset's offset may move it out of.
    pub(super) fn fit(self, shown: Vec2) -> Affine {
        let own = self.size().unwrap_or(shown);
        let (mut across, mut down) = (shown.x / own.x, shown.y / own.y);
        if self.set.fillmode == "preserve-aspect-fit" {
            (across, down) = (across.min(down), across.min(down));
        }
        let (scale, offset) = (Affine::scale_non_uniform(across, down), self.set.tileoffset);
        // A picture that lies on its side keeps its bottom left corner.
        let swap = if self.flips & FLIPS[0].0 == 0 { 0.0 } else { (shown.y - shown.x) / 2.0 };
        let centre = shown / 2.0 + Vec2::new(offset.x * across + swap, offset.y * down + swap);
        Affine::translate(centre) * self.flip() * scale * Affine::translate(-own / 2.0)
    }

    /// What its picture covers, in the pixels of a box of size `shown`.
    pub(super) fn cover(self, shown: Vec2) -> Rect {
        self.fit(shown).transform_rect_bbox(self.size().unwrap_or(shown).to_size().to_rect())
    }

    /// Its collision shapes, in the pixels of its picture.
    pub(super) fn collisions(self) -> impl Iterator<Item = (&'a Object, Shape)> {
        let (grid, own) = (&self.set.grid, self.size().unwrap_or_default());
        let (screen, start) = if grid.orientation == "isometric" && grid.width > 0 && grid.height > 0 {
            let screen = Screen::isometric(Vec2::new(grid.width.into(), grid.height.into()));
            (screen, Vec2::new(screen.tile.x / 2.0, own.y - screen.tile.y))
        } else {
            (Screen::PLAIN, Vec2::ZERO)
        };
        let objects = self.tile.into_iter().flat_map(Tile::collisions);
        objects.map(move |object| (object, Shape::of(object, &screen).moved(Affine::translate(start) * screen.view)))
    }
}
