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
    /// Sets the hints and rewrites the pointers of a sound page, and leaves holes where the dead
    /// tuples were.
    pub fn prune_chains(&mut self, oldest_xmin: Option<Xid>) -> Vec<ChainPruning> {
        self.set_hints();
        self.prune_hinted(oldest_xmin, ItemId::DEAD)
    }

    /// [`HeapPage::prune_chains`] once the hints are set. The root of a chain that has no
    /// survivor becomes `dead_root`: dead, or unused if no index can lead there.
    pub fn prune_hinted(
        &mut self,
        oldest_xmin: Option<Xid>,
        dead_root: ItemId,
    ) -> Vec<ChainPruning> {
        let mut pruner = Pruner {
            page: &self.page,
            visibility: Visibility::of(self, oldest_xmin),
            dead_root,
            marked: [false; MAX_TUPLES + 1],
        };
        let mut order: Vec<_> = (1..=self.page.max_offset()).collect();
        if self.version.prunes_roots_first() {
            let (members, roots): (Vec<_>, _) =
                order.iter().partition(|&&lp| pruner.is_heap_only(lp));
            order = [roots, members].concat();
        }
        let chains: Vec<_> = order.into_iter().filter_map(|lp| pruner.visit(lp)).collect();
        let next_chance = pruner.next_chance(self.version);

        for chain in &chains {
            chain.apply(&mut self.page);
        }
        self.page.set_prune_xid(next_chance.unwrap_or(Xid::INVALID));
        self.page.set_flag(PD_PAGE_FULL, false);
        chains
    }
}

struct Pruner<'a> {
    page: &'a Page,
    visibility: Visibility<'a>,
    dead_root: ItemId,
    /// Pointers whose future is decided. No later chain may pass through them.
    marked: [bool; MAX_TUPLES + 1],
}

impl Pruner<'_> {
    fn visit(&mut self, lp: OffsetNumber) -> Option<ChainPruning> {
        let pruning = match self.page.item_id(lp).state() {
            _ if self.is_marked(lp) => None,
            LpState::Unused => None,
            LpState::Dead => (self.dead_root == ItemId::UNUSED).then(|| ChainPruning {
                root: lp,
                becomes: ItemId::UNUSED,
                unused: Vec::new(),
            }),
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
        let pruning = ChainPruning { root: lp, becomes: ItemId::UNUSED, unused: Vec::new() };
        (self.is_dead(lp) && !header.is_hot_updated()).then_some(pruning)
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
            None => self.dead_root,
        };
        let unused = members[..doomed].iter().copied().filter(|&lp| lp != root).collect();
        Some(ChainPruning { root, becomes, unused })
    }

    /// The versions from `first` up to the first live one. A sound page has no cycles.
    fn members(&self, first: OffsetNumber) -> Vec<OffsetNumber> {
        let next = |&lp: &OffsetNumber| {
            let next = self.visibility.hot_successor(lp);
            next.filter(|_| self.visibility.fate(lp) != Some(Fate::Live))
        };
        std::iter::successors(Some(first), next).take_while(|&lp| !self.is_marked(lp)).collect()
    }

    /// The new `pd_prune_xid`: the oldest transaction that may yet leave something to prune.
    fn next_chance(&self, version: Version) -> Option<Xid> {
        let chance = |lp| match (self.visibility.fate(lp)?, self.visibility.pending(lp)) {
            (_, Some(Pending::Insert)) if version.prunes_after_inserts() => {
                Some(self.page.tuple(lp)?.header.xmin)
            }
            // The older walk notes these before it finds that a later version takes them along.
            (Fate::RecentlyDead, _) if self.is_marked(lp) && version.prunes_roots_first() => None,
            (Fate::RecentlyDead, _) | (_, Some(Pending::Delete)) => self.visibility.deleter(lp),
            _ => None,
        };
        (1..=self.page.max_offset()).filter_map(chance).reduce(Xid::older)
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
