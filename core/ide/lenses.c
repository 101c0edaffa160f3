#include "ide/instances.h"

static void add_instance_lens(Lenses *lenses, Arena *arena, Place name) {
  const Op *function = place_function(name);
  Instances instances = instances_of(name.unit, arena, function);
  if (instances.count < 2)
    return;
  const Instance *followed = instance_followed(name.unit, function);
  size_t index = 0;
  while (instances.items[index] != followed)
    index++;
  const char *title = arena_printf(arena, "Showing %s (%zu of %zu)",
                                   instance_label(arena, followed), index + 1, instances.count);
  arena_push(arena, lenses,
             (Lens){LENS_INSTANCE, place_range(name), title, symbol_name(function).data,
                    instance_label(arena, instances.items[(index + 1) % instances.count])});
}

// Passes can be shown for any file, so without a `main` that lens goes to the first function.
Lenses ide_lenses(const Unit *unit, Arena *arena) {
  Lenses lenses = {0};
  Place first = {0};
  bool has_main = false;
  VEC_EACH (item, &unit->document->items) {
    VEC_EACH (mention, &(*item)->mentions) {
      Place name = {unit, *item, *mention};
      if (!(*mention)->defines || !place_function(name))
        continue;
      first = first.mention ? first : name;
      if (str_is(place_name(name), "main")) {
        has_main = true;
        arena_push(arena, &lenses, (Lens){LENS_RUN, place_range(name), .title = "Run"});
        arena_push(arena, &lenses, (Lens){LENS_PASSES, place_range(name), .title = "Show passes"});
      }
      add_instance_lens(&lenses, arena, name);
    }
  }
  if (!has_main && first.mention)
    arena_push(arena, &lenses, (Lens){LENS_PASSES, place_range(first), .title = "Show passes"});
  return lenses;
}

void ide_choose_instance(Unit *unit, const char *function, const char *instance) {
  VEC_EACH (choice, &unit->choices) {
    if (strcmp(choice->function, function) == 0) {
      free(choice->instance);
      choice->instance = memory_copy_string(instance);
      return;
    }
  }
  vec_push(&unit->choices,
           (InstanceChoice){memory_copy_string(function), memory_copy_string(instance)});
}
