burnish_module(pack
  SOURCES animation.c assembly.c atlases.c colour_map.c derivations.c found_figure.c map_parts.c occasion.c
          on_map.c paint_index.c scenery.c standing.c when.c ground.c composite.c derived.c entries.c layer.c layout.c loader.c locator.c
          map_index.c names.c originals.c pack.c pack_set.c parallax.c part_index.c places.c
          recolour.c tinted.c values.c
  DESKTOP archive.c
  USES art PkgConfig::jansson PkgConfig::libzip)
