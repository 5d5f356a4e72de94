use super::request::mix_of;
use super::{Generator, unique};
use crate::firenet::naive::{PIECES, placements};
use crate::firenet::{Map, Piece, Puzzle, Solver};
use crate::random::Random;
use crate::{Budget, Error, ErrorKind, Size};
use std::collections::HashSet;
use std::time::Duration;

fn generator(size: &str) -> Generator {
    Generator::new(size.parse().unwrap())
}

fn maps(generator: &Generator, count: u64) -> Result<Vec<Puzzle>, Error> {
    generator.generate(count)?.collect()
}

fn refusal(generator: &Generator, count: u64) -> ErrorKind {
    maps(generator, count).unwrap_err().kind()
}

#[test]
fn the_construction_alone_leaves_one_best_placement() {
    let mut random = Random::new(9);
    let meter = Budget::new().time_limit(None).start();
    for round in 0..600 {
        let size = Size::new(random.within(1..=5), random.within(1..=5)).unwrap();
        let piece = PIECES[round % 2];
        let mix = [0, 1].map(|_| random.below(size.area() / 2 + 1));
        let tiles = unique::build(size, piece, mix, &mut random, &meter).unwrap();
        let puzzle = Puzzle::new(Map::from_tiles(size, tiles).unwrap(), piece).unwrap();
        assert_eq!(placements(&puzzle).pop().unwrap().len(), 1, "{puzzle:?}");
    }
}

#[test]
fn unique_maps_of_30x30_exist_at_every_share() {
    let tenths = (0..=10).flat_map(|walls| (0..=10 - walls).map(move |pits| [walls, pits]));
    for (tenths, piece) in tenths.flat_map(|tenths| PIECES.map(|piece| (tenths, piece))) {
        let [walls, pits] = tenths.map(|tenths| f64::from(tenths) / 10.0);
        let generator = generator("30")
            .piece(piece)
            .walls(walls)
            .pits(pits)
            .unique(true);
        for puzzle in maps(&generator, 2).unwrap() {
            let answer = Solver::new().forced(true).solve(&puzzle).unwrap();
            assert!(answer.forced().unwrap().is_unique());
            let shares =
                mix_of(&puzzle.map().tiles().collect::<Vec<_>>()).map(|count| count as f64 / 900.0);
            assert!((shares[0] - walls).abs() <= 0.1 && (shares[1] - pits).abs() <= 0.1);
            assert!(pits > 0.0 || shares[1] == 0.0);
        }
    }
}

#[test]
fn plain_maps_have_the_nearest_mix() {
    for puzzle in maps(&generator("7x9").walls(0.25).pits(0.1), 20).unwrap() {
        assert_eq!(mix_of(&puzzle.map().tiles().collect::<Vec<_>>()), [16, 6]);
    }
}

#[test]
fn maps_follow_the_seed() {
    for unique in [false, true] {
        let first = |seed| maps(&generator("9").unique(unique).seed(seed), 1).unwrap();
        assert_eq!(
            (0..20)
                .chain(0..20)
                .map(first)
                .collect::<HashSet<_>>()
                .len(),
            20
        );
    }
    let pinned = |unique| {
        maps(&generator("4x6").pits(0.1).unique(unique).seed(1), 1).unwrap()[0]
            .map()
            .to_string()
    };
    assert_eq!(
        [false, true].map(pinned),
        ["...X../~.XX../..X..~/..X.XX", "XX.X../..~.../X...../.~X.X."]
    );
}

#[test]
fn maps_with_hardly_any_walls_still_vary() {
    let first = |seed| maps(&generator("30").walls(0.0).unique(true).seed(seed), 1).unwrap();
    assert_eq!((0..30).map(first).collect::<HashSet<_>>().len(), 30);
}

#[test]
fn every_map_is_found_before_a_request_is_called_impossible() {
    // Up to symmetry, 3×3 has 8 maps with two walls and 16 with three.
    assert_eq!(maps(&generator("3"), 24).unwrap().len(), 24);
    assert_eq!(refusal(&generator("3"), 25), ErrorKind::Impossible);
    let mut all = maps(&generator("3"), 24).unwrap();
    all.retain(|puzzle| placements(puzzle).pop().unwrap().len() == 1);
    let unique = generator("3").unique(true);
    assert_eq!(maps(&unique, all.len() as u64).unwrap().len(), all.len());
    assert_eq!(
        refusal(&unique, all.len() as u64 + 1),
        ErrorKind::Impossible
    );
}

#[test]
fn requests_that_cannot_be_met_say_why() {
    for impossible in [
        generator("1").unique(true),
        generator("4").walls(0.0).unique(true),
        generator("1x1000").unique(true),
        generator("30").walls(0.0),
    ] {
        assert_eq!(
            refusal(&impossible, 2),
            ErrorKind::Impossible,
            "{impossible:?}"
        );
    }
    let no_time = Budget::new().time_limit(Some(Duration::ZERO));
    assert_eq!(
        refusal(&generator("30").unique(true).budget(no_time), 1),
        ErrorKind::Stopped
    );
    assert_eq!(
        refusal(&generator("8").walls(0.0).unique(true), 1),
        ErrorKind::Stopped
    );
    for [walls, pits] in [[-0.1, 0.0], [f64::NAN, 0.0], [0.0, 30.0], [0.6, 0.6]] {
        assert_eq!(
            refusal(&generator("5").walls(walls).pits(pits), 1),
            ErrorKind::Invalid
        );
    }
    assert_eq!(
        refusal(&generator("20000").piece(Piece::Bishop), 1),
        ErrorKind::TooLarge
    );
}
