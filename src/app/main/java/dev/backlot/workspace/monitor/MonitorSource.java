package dev.backlot.workspace.monitor;

import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.loading.HeldAssets;

/** All that the monitor's panes read, and all that they act on. */
public record MonitorSource(
    AssetPipeline pipeline,
    HeldAssets held,
    LoadStatuses statuses,
    Activity activity,
    MemoryBudget budget) {}
