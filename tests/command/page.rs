//! The options of a build that shape the page.

use crate::workspace::Workspace;
