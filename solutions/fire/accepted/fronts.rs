// Each minute the fire's front advances, and then Jane's.
use std::io::Read;

type Front = Vec<(usize, usize)>;

fn find(maze: &[Vec<u8>], what: u8) -> Front {
    let mut found = Vec::new();
    for (r, row) in maze.iter().enumerate() {
        found.extend((0..row.len()).filter(|&c| row[c] == what).map(|c| (r, c)));
    }
    found
}

fn advance(maze: &mut [Vec<u8>], front: Front) -> Front {
    let mut next = Vec::new();
    for (r, c) in front {
        for &(r, c) in &[(r.wrapping_sub(1), c), (r + 1, c), (r, c.wrapping_sub(1)), (r, c + 1)] {
            if r < maze.len() && maze[r].get(c) == Some(&b'.') {
                maze[r][c] = b'#';
                next.push((r, c));
            }
        }
    }
    next
}

fn escape(mut maze: Vec<Vec<u8>>, rows: usize, cols: usize) -> Option<u32> {
    let (mut fire, mut jane) = (find(&maze, b'F'), find(&maze, b'J'));
    let mut minute = 1;
    while !jane.is_empty() {
        if jane.iter().any(|&(r, c)| r == 0 || c == 0 || r == rows - 1 || c == cols - 1) {
            return Some(minute);
        }
        fire = advance(&mut maze, fire);
        jane = advance(&mut maze, jane);
        minute += 1;
    }
    None
}

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    let mut words = input.split_ascii_whitespace();
    let mut word = || words.next().unwrap();
    for n in 1..=word().parse::<u32>().unwrap() {
        let (rows, cols) = (word().parse().unwrap(), word().parse().unwrap());
        let maze = (0..rows).map(|_| word().as_bytes().to_vec()).collect();
        match escape(maze, rows, cols) {
            Some(minutes) => println!("Case {}: {}", n, minutes),
            None => println!("Case {}: IMPOSSIBLE", n),
        }
    }
}
