//! How an editor's panes are arranged, in a form that is short to write and safe to read back.

use egui_dock::{DockState, Node, NodeIndex, Tree};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Pane {
    Animations,
    Definition,
    Entries,
    Frame,
    Frames,
    Image,
    Layers,
    Preview,
    Properties,
    Region,
    Scenes,
    Sequence,
    Sounds,
    Sources,
    Sprites,
    Status,
    Tile,
    Validation,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Layout {
    Tabs(Vec<Pane>),
    /// With the share that the first takes.
    Beside(f32, Box<[Layout; 2]>),
    Above(f32, Box<[Layout; 2]>),
}

pub fn tabs(panes: &[Pane]) -> Layout {
    Layout::Tabs(panes.into())
}

pub fn beside(share: f32, left: Layout, right: Layout) -> Layout {
    Layout::Beside(share, [left, right].into())
}

pub fn above(share: f32, top: Layout, bottom: Layout) -> Layout {
    Layout::Above(share, [top, bottom].into())
}

impl Layout {
    pub fn panes(&self) -> Vec<Pane> {
        match self {
            Self::Tabs(panes) => panes.clone(),
            Self::Beside(_, parts) | Self::Above(_, parts) => parts.iter().flat_map(Self::panes).collect(),
        }
    }

    /// Whether it can stand in for `usual`.
    pub fn fits(&self, usual: &Self) -> bool {
        let (own, known) = (self.panes(), usual.panes());
        self.is_whole()
            && own.iter().enumerate().all(|(place, pane)| known.contains(pane) && !own[..place].contains(pane))
    }

    fn is_whole(&self) -> bool {
        match self {
            Self::Tabs(panes) => !panes.is_empty(),
            Self::Beside(share, parts) | Self::Above(share, parts) => {
                (0.0..=1.0).contains(share) && parts.iter().all(Self::is_whole)
            }
        }
    }

    pub fn to_dock(&self) -> DockState<Pane> {
        let mut dock = DockState::new(self.panes());
        self.fill(dock.main_surface_mut(), NodeIndex::root());
        dock
    }

    fn fill(&self, tree: &mut Tree<Pane>, node: NodeIndex) {
        let (parts, nodes) = match self {
            Self::Tabs(panes) => return tree[node] = Node::leaf_with(panes.clone()),
            Self::Beside(share, parts) => (parts, tree.split_right(node, *share, self.panes())),
            Self::Above(share, parts) => (parts, tree.split_below(node, *share, self.panes())),
        };
        parts.iter().zip(nodes).for_each(|(part, node)| part.fill(tree, node));
    }

    /// Nothing if every pane is hidden.
    pub fn of_dock(dock: &DockState<Pane>) -> Option<Self> {
        Self::of_node(dock.main_surface(), NodeIndex::root())
    }

    fn of_node(tree: &Tree<Pane>, node: NodeIndex) -> Option<Self> {
        let parts = || Some([Self::of_node(tree, node.left())?, Self::of_node(tree, node.right())?].into());
        match tree.iter().nth(node.0)? {
            Node::Empty => None,
            Node::Leaf(leaf) => Some(Self::Tabs(leaf.tabs.clone())),
            Node::Horizontal(split) => Some(Self::Beside(split.fraction, parts()?)),
            Node::Vertical(split) => Some(Self::Above(split.fraction, parts()?)),
        }
    }
}
