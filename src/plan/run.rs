//! What one run changes in a plan, and what it must not save of that.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Camera, Plan, Site};

/// What a plan said before the options of one run took models off sale or changed its zones.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Stated {
    pub(crate) site: Option<Arc<Site>>,
    /// For each model.
    pub(crate) prices: Vec<Option<u32>>,
}

/// The cameras that a grid had before its proposed ones were set aside for a search.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Listed {
    pub(crate) cameras: Vec<Camera>,
    /// The place among them of each camera that stays.
    pub(crate) places: Vec<usize>,
}

impl Plan {
    /// Takes back what only held for one run. The plan is then fit to be written, but not to be asked about.
    pub(crate) fn restate(&mut self) {
        let Some(stated) = self.stated.take() else { return };
        self.models.iter_mut().zip(&stated.prices).for_each(|(model, &price)| model.price = price);
        if let Some((site, stated)) = self.site.as_mut().zip(stated.site.as_ref()) {
            let entries = &mut Arc::make_mut(site).entries;
            (entries.zones, entries.doors) = (stated.entries.zones.clone(), stated.entries.doors.clone());
        }
    }

    /// A grid as a search that adds cameras finds it. Its proposed cameras are gone, but for those that are fixed or
    /// that it is to `keep`, which it may neither turn nor move.
    pub(crate) fn for_adding(&self, keep: bool) -> Cow<'_, Self> {
        if self.is_building() || self.listed.is_some() || !self.has_proposal() {
            return Cow::Borrowed(self);
        }
        let stays = |&(_, camera): &(usize, &Camera)| keep || camera.fixed || !camera.is_proposed();
        let held = |(place, camera): (usize, &Camera)| match camera.is_proposed() {
            true => (place, Camera { fixed: camera.heading.is_some(), movable: false, ..camera.clone() }),
            false => (place, camera.clone()),
        };
        let (places, cameras) = self.cameras.iter().enumerate().filter(stays).map(held).unzip();
        let listed = Some(Arc::new(Listed { cameras: self.cameras.clone(), places }));
        Cow::Owned(Self { cameras, listed, ..self.clone() })
    }

    /// Its cameras, with those that are [set aside](Self::for_adding).
    pub(crate) fn listed_cameras(&self) -> &[Camera] {
        self.listed.as_ref().map_or(&self.cameras, |listed| &listed.cameras)
    }

    pub(crate) fn has_proposal(&self) -> bool {
        self.listed_cameras().iter().any(Camera::is_proposed)
    }

    /// What `camera` costs with its installation in hundredths, if its model is for sale.
    pub(crate) fn price_of(&self, camera: &Camera) -> Option<u64> {
        self.models[camera.model?].price.map(u64::from)
    }

    /// What the proposed ones of `cameras` add to a price, or without prices to the number of cameras.
    pub(crate) fn cost_of<'a>(&self, cameras: impl IntoIterator<Item = &'a Camera>) -> u64 {
        let cost = |camera| if self.has_prices() { self.price_of(camera).unwrap_or(0) } else { 1 };
        cameras.into_iter().filter(|camera| camera.is_proposed()).map(cost).sum()
    }
}
