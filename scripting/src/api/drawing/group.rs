//! Groups of drawings.

use crate::bind::{Builder, List};
use gondwana_runtime::DrawingId;

pub(super) fn add_members(group: &mut Builder<DrawingId>) {
    group.method("add", |call, id| {
        let (child, offset): (DrawingId, _) = (call.arg(1)?, call.options(2, &["offset"])?.get("offset")?);
        call.world().add_to_group(id, child, offset)?;
        call.returns(child)
    });
    group.method("detach", |call, id| {
        let child = call.arg(1)?;
        call.world().detach_from_group(id, child);
        Ok(0)
    });
    group.method("children", |call, id| call.returns(List(call.world().group_children(id))));
}
