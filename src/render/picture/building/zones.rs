//! Zones and their names. A plain room needs no outline, since its walls show it.

use std::cmp::Reverse;

use floorsight_base::sort::SortOn;
use floorsight_building::{Must, Source, Zone};
use floorsight_geometry::Region;
use kurbo::{Point, Rect, Size};

use super::Storey;
use crate::render::picture::badges;
use crate::render::picture::paint::Paint;
use crate::render::picture::palette::{self, INK, PURPLE};
use crate::render::picture::scene::{Label, Level, Look};

/// The sizes in pixels that a room's name is tried in.
const NAME_SIZES: [f64; 3] = [12.0, 10.0, 8.5];

impl Storey<'_> {
    /// Gives each zone a colour of its own, so that two rooms that were taken for one stand out.
    pub(in crate::render) fn rooms(&mut self) -> &mut Self {
        let mut zones = Vec::from_iter(self.floor.zones.iter().zip(palette::ROOMS.into_iter().cycle()));
        zones.sort_on(|zone| Reverse(zone.0.region.area()));
        for (zone, colour) in zones {
            let paint =
                if zone.outdoor { palette::OUTDOORS } else { Paint::solid(colour).edge(PURPLE.alpha(0x59), 0.8) };
            self.area(Level::Floor, &zone.region, paint, if zone.outdoor { "outdoor ground" } else { "room" });
        }
        self
    }

    /// Outlines each zone that asks for something, and the ground before each door that must be seen.
    pub(in crate::render) fn zones(&mut self) -> &mut Self {
        let floor = self.floor;
        for zone in &floor.zones {
            let Some((level, paint, key)) = look(zone) else { continue };
            self.area(level, &zone.region.difference(&floor.solid), paint, key);
        }
        for demand in &floor.demands {
            let region = Region::union_all(&demand.sides);
            if matches!(demand.source, Source::Door(_)) {
                self.area(Level::Zones, &region, palette::DEMAND, "must be seen");
            }
            let spots = demand.need.facing.into_iter().zip(region.inner_point());
            for (facing, at) in
                spots.filter(|&(_, at)| self.fits(&region, at, Size::new(14.0, 14.0))).collect::<Vec<_>>()
            {
                let arrow = badges::facing(facing);
                self.scene.mark(self.pixel(at), 8.0, arrow);
                self.scene.key(badges::facing(90.0), "the way that people or cars face");
            }
        }
        self
    }

    /// Names the zones and the doors that must be seen, and each room that its name fits in, `with_areas` if asked.
    pub(in crate::render) fn names(&mut self, with_areas: bool) -> &mut Self {
        let (floor, units) = (self.floor, self.scene.plan.units);
        for demand in &floor.demands {
            let (title, region) = match demand.source {
                Source::Zone(place) => (floor.zones[place].title(), &floor.zones[place].region),
                Source::Door(place) => (floor.doors[place].name.as_deref(), &demand.sides[0]),
            };
            let Some((name, at)) = self.scene.name(title).zip(region.inner_point()) else { continue };
            let (look, size) = (Look::Bare(11.0), region.bounds().size() * self.metre());
            let is_roomy = self.fits(region, at, look.size(&name) + Size::new(0.0, 40.0));
            let footnote = Some(format!("{name} at {}", units.point(self.building.to_map(at))));
            let label =
                Label::new(self.pixel(at), if is_roomy { 0.0 } else { size.height.min(80.0) / 2.0 }, name, PURPLE);
            self.scene.label(Label { look, side: 0.0, footnote, ..label });
        }
        for zone in floor.zones.iter().filter(|zone| zone.asks.must != Some(Must::See)) {
            let name = self.scene.name(zone.title());
            let area = with_areas.then(|| units.of_area(zone.region.intersection(&floor.ground).area()));
            let area = area.map(|area| format!("{area:.1} {}²", units.symbol()));
            if name.is_none() && area.is_none() {
                continue;
            }
            let is_within = |other: &&Zone| {
                zone.region.bounds().contains_rect(other.region.bounds()) && other.region.area() < zone.region.area()
            };
            let inner = Region::union_all(floor.zones.iter().filter(is_within).map(|other| &other.region));
            let Some(at) = zone.region.difference(&floor.solid).difference(&inner).inner_point() else { continue };
            let forms = NAME_SIZES
                .into_iter()
                .flat_map(|size| forms(name.as_deref(), area.as_deref()).map(move |text| (size, text)));
            let mut forms = forms.map(|(size, text)| (Look::Bare(size), text)).collect::<Vec<_>>();
            // The name alone may fit where it does not with the area.
            forms.extend(name.iter().map(|name| (Look::Bare(NAME_SIZES[2]), name.clone())));
            let fitting = forms.into_iter().find(|(look, text)| self.fits(&zone.region, at, look.size(text)));
            let colour = if zone.is_private() { PURPLE } else { INK.alpha(0xd0) };
            if let Some((look, text)) = fitting {
                self.scene.label(Label { look, side: 180.0, ..Label::new(self.pixel(at), 0.0, text, colour) });
            }
        }
        self
    }

    /// Whether a label of `size` pixels lies within `region` when its middle is `at` a point.
    pub(super) fn fits(&self, region: &Region, at: Point, size: Size) -> bool {
        let Rect { x0, y0, x1, y1 } = Rect::from_center_size(at, size / self.metre());
        [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].into_iter().all(|corner| region.contains(corner.into()))
    }
}

/// A `name` on one line and then on two, each over its `area`.
fn forms(name: Option<&str>, area: Option<&str>) -> impl Iterator<Item = String> + use<> {
    let broken = name.and_then(|name| {
        let space = name.match_indices(' ').map(|(at, _)| at).min_by_key(|at| at.abs_diff(name.len() / 2));
        // A number stays with its word.
        let space = space.filter(|&space| name.len() - space > 4)?;
        Some(format!("{}\n{}", &name[..space], &name[space + 1..]))
    });
    let lines = |name: Option<&str>| Vec::from_iter(name.into_iter().chain(area)).join("\n");
    [Some(lines(name)), broken.map(|name| lines(Some(&name)))].into_iter().flatten()
}

fn look(zone: &Zone) -> Option<(Level, Paint, &'static str)> {
    let is_special =
        zone.weight.is_some_and(|weight| weight > 1) || zone.asks.density.is_some() || zone.asks.facing.is_some();
    match zone.asks.must {
        Some(Must::See) => Some((Level::Zones, palette::DEMAND, "must be seen")),
        Some(Must::Hide) => Some((Level::Grid, palette::PRIVATE, "must stay private")),
        Some(Must::Mask) => Some((Level::Grid, palette::MASKED, "masked in every picture")),
        None => is_special.then_some((Level::Zones, palette::ZONE.thinned(1.0), "zone with needs of its own")),
    }
}
