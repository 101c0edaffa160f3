#include "ide/place.h"

References ide_references(const Unit *unit, Arena *arena, size_t offset) {
  References references = {0};
  Place name = place_of_name(unit, offset);
  Places places = name.mention ? place_mentions(name, arena) : (Places){0};
  VEC_EACH (place, &places)
    arena_push(arena, &references, (Reference){place_range(*place), place->mention->defines});
  return references;
}
