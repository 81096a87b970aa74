/** How deep the maps and lists of metadata may nest for it to be written as YAML. Real metadata nests five deep. */
export const MAX_METADATA_DEPTH = 32;
