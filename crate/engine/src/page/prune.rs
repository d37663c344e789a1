//! Pruning (`pruneheap.c`): walks the HOT chains, and takes dead tuples' pointers away.

use super::*;

/// What pruning does to one HOT chain. A tuple that was never updated is a chain of one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChainPruning {
    pub root: OffsetNumber,
    /// Dead if nothing survives, else a redirect to the first survivor. A heap-only tuple that
    /// no chain leads to is its own root, and becomes unused.
    pub becomes: ItemId,
    /// Dead heap-only members. No index knows them, so they are unused at once.
    pub unused: Vec<OffsetNumber>,
}

impl ChainPruning {
    pub fn changes(&self) -> impl Iterator<Item = (OffsetNumber, ItemId)> {
        let members = self.unused.iter().map(|&lp| (lp, ItemId::UNUSED));
        [(self.root, self.becomes)].into_iter().chain(members)
    }

    pub fn apply(&self, page: &mut Page) {
        for (lp, id) in self.changes() {
            page.set_item_id(lp, id);
        }
    }
}

impl HeapPage {
    /// Rewrites the pointers of a sound page, and leaves holes where the dead tuples were.
    pub fn prune_chains(&mut self, oldest_xmin: Option<Xid>) -> Vec<ChainPruning> {
        let mut pruner = Pruner {
            page: &self.page,
            visibility: Visibility::new(&self.page, oldest_xmin),
            marked: [false; MAX_TUPLES + 1],
        };
        let mut order: Vec<_> = (1..=self.page.max_offset()).collect();
        if self.version.prunes_roots_first() {
            let (members, roots): (Vec<_>, _) =
                order.iter().partition(|&&lp| pruner.is_heap_only(lp));
            order = [roots, members].concat();
        }
        let chains: Vec<_> = order.into_iter().filter_map(|lp| pruner.visit(lp)).collect();

        // The evidence for a rollback may be about to go, so hint it, as a server would have.
        let spared = if chains.is_empty() { Vec::new() } else { pruner.visibility.spared() };
        for lp in spared {
            self.page.edit_header(lp, |header| header.infomask |= tuple::HEAP_XMAX_INVALID);
        }
        for chain in &chains {
            chain.apply(&mut self.page);
        }
        let next_chance = Visibility::new(&self.page, oldest_xmin).oldest_deleter();
        self.page.set_prune_xid(next_chance.unwrap_or(Xid::INVALID));
        self.page.set_flag(PD_PAGE_FULL, false);
        chains
    }
}

struct Pruner<'a> {
    page: &'a Page,
    visibility: Visibility<'a>,
    /// Pointers whose future is decided. No later chain may pass through them.
    marked: [bool; MAX_TUPLES + 1],
}

impl Pruner<'_> {
    fn visit(&mut self, lp: OffsetNumber) -> Option<ChainPruning> {
        let pruning = match self.page.item_id(lp).state() {
            _ if self.is_marked(lp) => None,
            LpState::Unused | LpState::Dead => None,
            LpState::Normal if self.is_heap_only(lp) => self.prune_loose_end(lp),
            LpState::Normal | LpState::Redirect => self.prune_chain(lp),
        }?;
        for (lp, _) in pruning.changes() {
            self.marked[usize::from(lp)] = true;
        }
        Some(pruning)
    }

    /// A rolled-back update leaves a heap-only tuple that no chain reaches.
    fn prune_loose_end(&self, lp: OffsetNumber) -> Option<ChainPruning> {
        let header = self.page.tuple(lp)?.header;
        let continues = header.is_hot_updated() && !self.visibility.insert_aborted(&header);
        let pruning = ChainPruning { root: lp, becomes: ItemId::UNUSED, unused: Vec::new() };
        (self.is_dead(lp) && !continues).then_some(pruning)
    }

    fn prune_chain(&self, root: OffsetNumber) -> Option<ChainPruning> {
        let id = self.page.item_id(root);
        let members =
            self.members(if id.state() == LpState::Redirect { id.target() } else { root });
        // A dead version takes all before it along, even those that look only recently dead.
        let doomed = members.iter().rposition(|&lp| self.is_dead(lp)).map_or(0, |last| last + 1);
        let becomes = match members.get(doomed) {
            Some(_) if doomed == 0 => return None,
            Some(&survivor) => ItemId::redirect(survivor),
            None => ItemId::DEAD,
        };
        let unused = members[..doomed].iter().copied().filter(|&lp| lp != root).collect();
        Some(ChainPruning { root, becomes, unused })
    }

    /// The versions from `first` up to the first live one. A sound page has no cycles.
    fn members(&self, first: OffsetNumber) -> Vec<OffsetNumber> {
        let next = |&lp: &OffsetNumber| {
            self.page.hot_successor(lp).filter(|_| self.visibility.fate(lp) != Some(Fate::Live))
        };
        std::iter::successors(Some(first), next).take_while(|&lp| !self.is_marked(lp)).collect()
    }

    fn is_marked(&self, lp: OffsetNumber) -> bool {
        self.marked[usize::from(lp)]
    }

    fn is_dead(&self, lp: OffsetNumber) -> bool {
        self.visibility.fate(lp) == Some(Fate::Dead)
    }

    fn is_heap_only(&self, lp: OffsetNumber) -> bool {
        self.page.tuple(lp).is_some_and(|tuple| tuple.header.is_heap_only())
    }
}
