//! BOJ 9376 by three searches over a fixed array.

use std::collections::VecDeque;

use crate::number;

const SIDE: usize = 104;

pub fn run<'a>(words: &mut impl Iterator<Item = &'a str>, fault: &str) {
    let mut best = i32::MAX;
    for _ in 0..number(words) {
        let (rows, cols) = (number(words), number(words));
        assert!(fault != "small-array" || cols + 2 <= 100, "index out of bounds");
        let mut map = vec![b'*'; SIDE * (rows + 4)];
        (1..rows + 3).for_each(|row| map[row * SIDE + 1..][..cols + 2].fill(b'.'));
        (2..rows + 2).for_each(|row| map[row * SIDE + 2..][..cols].copy_from_slice(words.next().unwrap().as_bytes()));
        let doors = fewest_doors(&map, fault);
        best = if fault == "no-reset" { best.min(doors) } else { doors };
        println!("{best}");
    }
}

fn fewest_doors(map: &[u8], fault: &str) -> i32 {
    let prisoners: Vec<usize> = (0..map.len()).filter(|&cell| map[cell] == b'$').collect();
    let [outside, one, other] = [SIDE + 1, prisoners[0], prisoners[1]].map(|start| search(map, start, fault));
    if fault == "separate-paths" {
        return outside[prisoners[0]] + outside[prisoners[1]];
    }
    let cells = (0..map.len()).filter(|&cell| map[cell] != b'*' && (outside[cell] >= 0 || fault == "sealed-room"));
    let again = |cell: usize| if map[cell] == b'#' && fault != "door-thrice" { 2 } else { 0 };
    cells.map(|cell| outside[cell] + one[cell] + other[cell] - again(cell)).min().unwrap()
}

fn search(map: &[u8], start: usize, fault: &str) -> Vec<i32> {
    let mut doors = vec![-1; map.len()];
    doors[start] = 0;
    let mut queue = VecDeque::from([start]);
    while let Some(cell) = queue.pop_front() {
        for near in [cell + 1, cell - 1, cell - SIDE, cell + SIDE] {
            if map[near] != b'*' && doors[near] < 0 {
                doors[near] = doors[cell] + i32::from(map[near] == b'#');
                if map[near] == b'#' || fault == "plain-queue" { queue.push_back(near) } else { queue.push_front(near) }
            }
        }
    }
    doors
}
