burnish_module(pack
  SOURCES animation.c assembly.c atlases.c colour_map.c composite.c derivations.c derived.c entries.c
          found_figure.c fringe.c ground.c layer.c layout.c loader.c locator.c map_index.c map_parts.c names.c
          occasion.c on_map.c originals.c pack.c pack_profile.c pack_set.c paint_index.c parallax.c
          part_index.c places.c recolour.c scenery.c silence.c standing.c tinted.c values.c when.c
  DESKTOP archive.c
  USES art PkgConfig::jansson PkgConfig::libzip)
