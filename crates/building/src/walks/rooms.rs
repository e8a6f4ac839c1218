//! The room graph of a floor, and the routes out through chosen doors.
//!
//! A room is a connected set of places where the walker touches no door. A door is a node that is joined to every room
//! and door that the walker can go on to while it touches that door. Every true way out is a path in this graph, so a
//! bound on it holds. The converse can fail where the walker must touch two doors at once, and a route then opens what
//! it lacks.

use std::cmp::Reverse;

use floorsight_base::lists::Lists;
use floorsight_base::partition::Partition;
use floorsight_base::sort::SortOn;
use floorsight_geometry::Point;
use floorsight_solvers::steiner::SteinerProblem;

use super::field::{Field, Footing};
use super::terrain::Terrain;
use super::{Course, End, Route, Stopped};
use crate::Control;

/// A room leaves the walker's middle this many square metres of ground. Anything smaller is a nook among furniture.
const LEAST_ROOM: f64 = 0.05;

pub struct Rooms {
    /// Node 0 is the outside. The terminals are the nodes of the people who have a way out.
    pub problem: SteinerProblem,
    /// For each node, its door if it is one.
    pub doors: Vec<Option<usize>>,
    /// Those who were given, and then one for each empty room if everyone is to leave.
    pub people: Vec<Point>,
    /// If everyone is to leave, a point of each room that has no way out.
    pub sealed: Vec<Point>,
    pub room_count: usize,
    terrain: Terrain,
}

impl Rooms {
    pub fn new(course: &Course, people: &[Point], everyone: bool) -> Self {
        let ground = std::slice::from_ref(&course.floor.ground);
        let terrain = Terrain::new(course, ground, &course.reach(&[End::Outside]), &[]);
        let Graph { mut costs, mut doors, mut edges, nodes_of } = Graph::new(course, &terrain);
        let has_way_out = terrain.flood(|patch| patch.goal, |_| true);
        let face_at = |point: Point| Some(terrain.mosaic.face(terrain.mosaic.locate(terrain.stand(point)?)?));
        let (mut occupied, mut terminals) = (vec![false; costs.len()], Vec::new());
        for face in people.iter().filter_map(|&person| face_at(person)).filter(|&face| has_way_out[face]) {
            let node = nodes_of[face][0];
            occupied[node as usize] = true;
            if costs[node as usize] == 0 {
                terminals.push(node);
            } else {
                // A terminal costs nothing, so one who cannot keep off a door is a node beside it.
                edges.push([node, costs.len() as u32]);
                terminals.push(costs.len() as u32);
                costs.push(0);
                doors.push(None);
            }
        }
        let (mut people, mut sealed) = (people.to_vec(), Vec::new());
        let rooms = roomiest(&terrain, &nodes_of, occupied.len());
        for &(node, face, middle) in rooms.iter().filter(|_| everyone) {
            if !has_way_out[face] {
                sealed.push(middle);
            } else if !occupied[node] {
                people.push(middle);
                terminals.push(node as u32);
            }
        }
        terminals.retain(|&node| node != 0);
        terminals.sort_unstable();
        terminals.dedup();
        let problem =
            SteinerProblem { neighbours: Lists::from_edges(costs.len(), edges.into_iter()), costs, terminals };
        Self { problem, doors, people, sealed, room_count: rooms.len(), terrain }
    }

    /// Each person's shortest route out, if they have any, at the least cost of doors beyond the `open` nodes.
    pub fn routes(&self, course: &Course, open: &[bool], control: &Control) -> Result<Vec<Option<Route>>, Stopped> {
        let mut tolls = Vec::from_iter(course.floor.doors.iter().map(|door| door.cost));
        self.doors.iter().zip(open).filter_map(|(door, open)| door.filter(|_| *open)).for_each(|door| tolls[door] = 0);
        let field = Field::new(&self.terrain, |_| Footing::Unseen, tolls, control)?;
        let route = |person: usize| field.route_from_point(self.terrain.stand(self.people[person])?);
        Ok(control.map(self.people.len(), true, route))
    }
}

struct Graph {
    costs: Vec<u64>,
    doors: Vec<Option<usize>>,
    edges: Vec<[u32; 2]>,
    /// For each face that is not barred: its room, or else the node of each door that it touches.
    nodes_of: Vec<Vec<u32>>,
}

impl Graph {
    fn new(course: &Course, terrain: &Terrain) -> Self {
        // An item is the outside, a face with no door, or a face with one of its doors.
        let (mut items, mut items_of) = (vec![None], Vec::new());
        for patch in &terrain.patches {
            let first = items.len() as u32;
            items.extend(patch.doors.iter().copied().map(Some).chain(patch.doors.is_empty().then_some(None)));
            items.truncate(if patch.barred { first as usize } else { usize::MAX });
            items_of.push(first..items.len() as u32);
        }
        let (mut same, mut touching) = (Partition::new(items.len()), Vec::new());
        for (face, patch) in terrain.patches.iter().enumerate() {
            for item in items_of[face].clone() {
                let near = terrain.neighbours[face]
                    .iter()
                    .map(|&near| (items_of[near].clone(), terrain.patches[near].outside));
                for (others, outside) in near.chain(patch.outside.then_some((0..1, true))) {
                    for other in others {
                        let door = items[item as usize];
                        if door == items[other as usize] && (door.is_some() || outside == patch.outside) {
                            same.join(item, other);
                        } else {
                            touching.push([item, other]);
                        }
                    }
                }
            }
        }
        // Opening a door opens all of it, so its pieces are one node, but for those that lead nowhere.
        let (mut first_room, mut first_piece) = (vec![None; items.len()], vec![None; course.doors.len()]);
        let mut merged = Vec::new();
        for [piece, room] in touching.iter().map(|pair| pair.map(|item| same.find(item))) {
            if let (Some(door), None) = (items[piece as usize], items[room as usize])
                && *first_room[piece as usize].get_or_insert(room) != room
                && course.floor.doors[door].cost > 0
            {
                merged.push([piece, *first_piece[door].get_or_insert(piece)]);
            }
        }
        merged.into_iter().for_each(|[one, other]| _ = same.join(one, other));
        let (mut node_of, mut doors) = (Vec::new(), Vec::new());
        for (item, &door) in (0..).zip(&items) {
            let first = same.find(item);
            node_of.push(if first == item { doors.len() as u32 } else { node_of[first as usize] });
            doors.extend((first == item).then_some(door));
        }
        let mut edges = Vec::from_iter(touching.iter().map(|pair| pair.map(|item| node_of[item as usize])));
        edges.iter_mut().for_each(|edge| edge.sort_unstable());
        edges.retain(|[one, other]| one != other);
        edges.sort_unstable();
        edges.dedup();
        let costs = doors.iter().map(|door| door.map_or(0, |door| course.floor.doors[door].cost)).collect();
        let nodes_of = items_of.into_iter().map(|items| items.map(|item| node_of[item as usize]).collect()).collect();
        Self { costs, doors, edges, nodes_of }
    }
}

/// Each room's node, and a face and a point well inside its ground, from the top left.
fn roomiest(terrain: &Terrain, nodes_of: &[Vec<u32>], nodes: usize) -> Vec<(usize, usize, Point)> {
    let mosaic = &terrain.mosaic;
    let mut found = vec![(0.0, 0.0, 0); nodes];
    for triangle in 0..mosaic.triangle_count() {
        let patch = terrain.patch(triangle);
        if !patch.barred && patch.doors.is_empty() && !patch.starts.is_empty() {
            let (area, widest, best) = &mut found[nodes_of[mosaic.face(triangle)][0] as usize];
            let radius = mosaic.incircle(triangle).1;
            *area += (0..3).map(|side| mosaic.side(3 * triangle + side).length() * radius / 2.0).sum::<f64>();
            if radius > *widest {
                (*widest, *best) = (radius, triangle);
            }
        }
    }
    let rooms = found.into_iter().enumerate().filter(|(_, (area, ..))| *area >= LEAST_ROOM);
    let mut rooms = Vec::from_iter(rooms.map(|(node, (.., best))| (node, mosaic.face(best), mosaic.incircle(best).0)));
    rooms.sort_on(|(.., at)| (Reverse(at.y), at.x));
    rooms
}
