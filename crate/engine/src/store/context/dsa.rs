//! `dsa.c`: objects of one size class share superblocks, which are cut from segments of shared
//! memory. What it reports is the size of all its segments.

use super::{KB, MB};

/// `FPM_PAGE_SIZE`.
const PAGE_SIZE: u64 = 4 * KB;
const PAGES_PER_SUPERBLOCK: u64 = 16;
const DEFAULT_INIT_SEGMENT_SIZE: u64 = MB;
const MIN_SEGMENT_SIZE: u64 = 256 * KB;
const SEGMENTS_AT_EACH_SIZE: u32 = 2;
/// `TidStoreCreateShared` lets a segment take at most an eighth of the budget.
const SEGMENTS_IN_A_BUDGET: u64 = 8;

/// `sizeof(dsa_area_control)`, which heads the first segment.
const CONTROL_SIZE: u64 = 6192;
/// `sizeof(dsa_segment_header)`, which heads the others.
const SEGMENT_HEADER_SIZE: u64 = 56;
const FREE_PAGE_MANAGER_SIZE: u64 = 1096;
/// A segment has a map with one of these for each of its pages.
const POINTER_SIZE: u64 = 8;
/// Each superblock is described by a span of 56 bytes. A page of spans needs one for itself.
const SPANS_IN_A_PAGE: u64 = PAGE_SIZE / 56 - 1;

/// Those of `dsa_size_classes` that the parts of a TidStore fall into.
const SIZE_CLASSES: [u64; 10] = [16, 24, 32, 40, 48, 64, 160, 320, 768, 2616];

pub struct Dsa {
    allocated: u64,
    segments: u32,
    init_segment_size: u64,
    max_segment_size: u64,
    /// The pages that are left in the newest segment.
    room: u64,
    /// The pages that are left in the others: in each, too few for a superblock.
    scraps: u64,
    free_spans: u64,
    free_objects: [u64; SIZE_CLASSES.len()],
}

impl Dsa {
    pub const SUPERBLOCK_SIZE: u64 = PAGES_PER_SUPERBLOCK * PAGE_SIZE;

    pub fn objects_in_a_superblock(size: u64) -> u64 {
        Self::SUPERBLOCK_SIZE / SIZE_CLASSES[class_of(size)]
    }

    /// What an area has allocated by the time it has room for so many superblocks.
    pub fn holding(budget: u64, superblocks: u64) -> u64 {
        let mut area = Self::within(budget);
        let mut held = area.room / PAGES_PER_SUPERBLOCK;
        while held < superblocks {
            area.add_segment(SEGMENT_HEADER_SIZE);
            held += area.room / PAGES_PER_SUPERBLOCK;
        }
        area.allocated
    }

    pub fn within(budget: u64) -> Self {
        let most = (budget / SEGMENTS_IN_A_BUDGET).max(MIN_SEGMENT_SIZE);
        let max_segment_size = 1 << most.ilog2();
        let mut area = Self {
            allocated: 0,
            segments: 0,
            init_segment_size: DEFAULT_INIT_SEGMENT_SIZE.min(max_segment_size),
            max_segment_size,
            room: 0,
            scraps: 0,
            free_spans: 0,
            free_objects: Default::default(),
        };
        area.add_segment(CONTROL_SIZE);
        area
    }

    pub fn alloc(&mut self, size: u64) {
        let class = class_of(size);
        if self.free_objects[class] == 0 {
            self.take_span();
            self.take_pages(PAGES_PER_SUPERBLOCK);
            self.free_objects[class] = Self::objects_in_a_superblock(size);
        }
        self.free_objects[class] -= 1;
    }

    /// A superblock is given back only when it is empty and another of its class is being filled,
    /// which a tree that never loses a key cannot bring about.
    pub fn free(&mut self, size: u64) {
        self.free_objects[class_of(size)] += 1;
    }

    pub fn allocated(&self) -> u64 {
        self.allocated
    }

    fn take_span(&mut self) {
        if self.free_spans == 0 {
            // A request goes to the fullest segment that can meet it.
            match self.scraps.checked_sub(1) {
                Some(scraps) => self.scraps = scraps,
                None => self.take_pages(1),
            }
            self.free_spans = SPANS_IN_A_PAGE;
        }
        self.free_spans -= 1;
    }

    fn take_pages(&mut self, pages: u64) {
        if self.room < pages {
            self.add_segment(SEGMENT_HEADER_SIZE);
        }
        self.room -= pages;
    }

    fn add_segment(&mut self, header_size: u64) {
        let most_doublings = (self.max_segment_size / self.init_segment_size).ilog2();
        let size =
            self.init_segment_size << most_doublings.min(self.segments / SEGMENTS_AT_EACH_SIZE);
        let pages = size / PAGE_SIZE;
        let metadata = header_size + FREE_PAGE_MANAGER_SIZE + pages * POINTER_SIZE;
        self.scraps += self.room;
        self.room = pages - metadata.div_ceil(PAGE_SIZE);
        self.allocated += size;
        self.segments += 1;
    }
}

fn class_of(size: u64) -> usize {
    SIZE_CLASSES.partition_point(|&class| class < size)
}
