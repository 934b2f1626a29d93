//! Joins pairs of duplicates into groups, but not through a picture that merely links two others.
//!
//! A contact sheet holds different pictures, a grey print fits all its colourways, and a crop of a
//! printed form fits every card. So a group knows where each member lies, and two groups join only
//! if all their members overlap and their exemplars do not conflict.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use super::collection::Progress;
use super::parameters::overlap::LEAST_IN_GROUP;
use super::pose::{Link, Outline, Pose};
use super::summary::Summary;

pub struct Groups<'a> {
    summaries: &'a [Summary],
    /// For each picture, the number of its group and its pose in that group's frame.
    places: Vec<(usize, Pose)>,
    /// A group that has joined another is left empty.
    members: Vec<Vec<usize>>,
    /// The member of each group that tells the most.
    exemplars: Vec<usize>,
    /// Whether two exemplars conflict, for those that have been compared.
    conflicts: HashMap<[usize; 2], bool>,
}

impl<'a> Groups<'a> {
    /// Each picture on its own.
    pub fn new(summaries: &'a [Summary]) -> Self {
        let pictures = 0..summaries.len();
        Self {
            summaries,
            places: pictures.clone().map(|picture| (picture, Pose::SAME)).collect(),
            members: pictures.clone().map(|picture| vec![picture]).collect(),
            exemplars: pictures.collect(),
            conflicts: HashMap::new(),
        }
    }

    pub fn are_joined(&self, one: usize, other: usize) -> bool {
        self.group_of(one) == self.group_of(other)
    }

    /// The size of the group that has this picture.
    pub fn size_with(&self, picture: usize) -> usize {
        self.members[self.group_of(picture)].len()
    }

    /// Follows the links that do not chain, those between whole copies first.
    pub fn join_all<E: Send>(
        &mut self,
        mut links: Vec<Link>,
        progress: &impl Progress,
        conflict: impl Fn(Link) -> Result<bool, E> + Sync,
    ) -> Result<(), E> {
        let shared = |link: &Link| {
            let [first, second] =
                link.pose.shares(link.pictures.map(|it| self.summaries[it].corner));
            first.min(second)
        };
        links.sort_by(|a, b| shared(b).total_cmp(&shared(a)));
        self.conflicts.extend(links.iter().map(|link| (link.unordered(), false)));
        progress.start("Grouping", links.len());
        while let waiting @ 1.. = links.len() {
            let batch = self.take_independent(&mut links);
            let checks = batch.par_iter().filter_map(|link| {
                let exemplars = self.exemplars_if_all_overlap(link)?;
                let known = self.conflicts.get(&exemplars.unordered());
                let conflicts = known.map_or_else(|| conflict(exemplars), |&known| Ok(known));
                Some(conflicts.map(|conflicts| (link, exemplars, conflicts)))
            });
            for (link, exemplars, conflicts) in checks.collect::<Result<Vec<_>, _>>()? {
                self.conflicts.insert(exemplars.unordered(), conflicts);
                if !conflicts {
                    self.join(link);
                }
            }
            progress.advance(waiting - links.len());
        }
        Ok(())
    }

    /// Joins two groups, unchecked.
    pub fn join(&mut self, link: &Link) {
        let Some(change) = self.change_of_frame(link) else { return };
        let [from, to] = link.pictures.map(|picture| self.group_of(picture));
        let (from, to, change) = match change.inverse() {
            Some(back) if self.members[from].len() > self.members[to].len() => (to, from, back),
            _ => (from, to, change),
        };
        for picture in std::mem::take(&mut self.members[from]) {
            self.places[picture] = (to, self.places[picture].1.then(change));
            self.members[to].push(picture);
        }
        let worth = |picture: usize| {
            let area = self.outline(picture, Pose::SAME).map(|it| it.area());
            (self.summaries[picture].palette.toning(), area)
        };
        if worth(self.exemplars[from]) > worth(self.exemplars[to]) {
            self.exemplars[to] = self.exemplars[from];
        }
    }

    /// The groups of two or more, all in rising order.
    pub fn into_lists(self) -> Vec<Vec<usize>> {
        let mut lists: Vec<_> = self.members.into_iter().filter(|it| it.len() > 1).collect();
        lists.iter_mut().for_each(|list| list.sort());
        lists.sort();
        lists
    }

    fn group_of(&self, picture: usize) -> usize {
        self.places[picture].0
    }

    /// The links whose groups no earlier link touches. They can be checked all at once, with the
    /// outcome of checking them in turn.
    fn take_independent(&self, links: &mut Vec<Link>) -> Vec<Link> {
        links.retain(|link| !self.are_joined(link.pictures[0], link.pictures[1]));
        let mut touched = HashSet::new();
        let is_first = |link: &mut Link| {
            link.pictures.map(|picture| touched.insert(self.group_of(picture))) == [true; 2]
        };
        links.extract_if(.., is_first).collect()
    }

    /// How the exemplars of a link's groups would lie on each other.
    fn exemplars_if_all_overlap(&self, link: &Link) -> Option<Link> {
        let (change, groups) =
            (self.change_of_frame(link)?, link.pictures.map(|it| self.group_of(it)));
        let outlines = |group: usize, change| -> Option<Vec<_>> {
            self.members[group].iter().map(|&picture| self.outline(picture, change)).collect()
        };
        let (firsts, seconds) = (outlines(groups[0], change)?, outlines(groups[1], Pose::SAME)?);
        let meet = |a: &Outline, b| a.shares(b).iter().any(|&share| share >= LEAST_IN_GROUP);
        let pictures @ [from, to] = groups.map(|group| self.exemplars[group]);
        let pose = self.places[from].1.then(change).then(self.places[to].1.inverse()?);
        firsts.iter().all(|a| seconds.iter().all(|b| meet(a, b))).then_some(Link { pictures, pose })
    }

    /// From the frame of the first picture's group to that of the second's.
    fn change_of_frame(&self, &Link { pictures: [from, to], pose }: &Link) -> Option<Pose> {
        Some(self.places[from].1.inverse()?.then(pose).then(self.places[to].1))
    }

    /// Where a picture lies in its group's frame, after a change of that.
    fn outline(&self, picture: usize, change: Pose) -> Option<Outline> {
        self.places[picture].1.then(change).outline(self.summaries[picture].corner)
    }
}
