//! Splitting generators into groups that share no button.

/// One group: its generators and its buttons, each in rising order.
#[derive(Default)]
pub(super) struct Group {
    pub(super) generators: Vec<usize>,
    pub(super) cells: Vec<usize>,
}

/// Groups by union-find. `touching` lists the generators that press a cell. Cells that none
/// presses, and generators that press nothing, are left out.
pub(super) fn independent_groups<I: Iterator<Item = usize>>(
    generators: usize,
    cells: usize,
    touching: impl Fn(usize) -> I,
) -> Vec<Group> {
    let mut parents: Vec<usize> = (0..generators).collect();
    let mut roots = generators;
    for cell in 0..cells {
        if roots == 1 {
            break;
        }
        let mut touching = touching(cell);
        let Some(first) = touching.next().map(|first| root(&mut parents, first)) else {
            continue;
        };
        for other in touching {
            let other = root(&mut parents, other);
            roots -= usize::from(other != first);
            parents[other] = first;
        }
    }
    let mut groups: Vec<Group> = (0..generators).map(|_| Group::default()).collect();
    for generator in 0..generators {
        groups[root(&mut parents, generator)]
            .generators
            .push(generator);
    }
    for cell in 0..cells {
        if let Some(first) = touching(cell).next() {
            groups[root(&mut parents, first)].cells.push(cell);
        }
    }
    groups.retain(|group| !group.cells.is_empty());
    groups
}

fn root(parents: &mut [usize], mut member: usize) -> usize {
    while parents[member] != member {
        parents[member] = parents[parents[member]];
        member = parents[member];
    }
    member
}
