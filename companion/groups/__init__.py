"""The use cases of groups: their people and plays, statistics, import and export."""
