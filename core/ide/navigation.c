#include "ide/check_lines.h"
#include "ide/place.h"

References ide_references(const Unit *unit, Arena *arena, size_t offset) {
  References references = {0};
  Place name = place_of_name(unit, offset);
  if (!name.mention)
    return check_lines_references(unit, arena, offset);
  Places places = place_mentions(name, arena);
  VEC_EACH (place, &places)
    arena_push(arena, &references, (Reference){place_range(*place), place->mention->defines});
  return references;
}
