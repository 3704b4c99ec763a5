burnish_module(packtool
  SOURCES atlas.c authorship.c build.c catalogue.c catalogue_json.c check.c contact_sheet.c dump.c
          edges.c external.c figures.c foremost.c map_joins.c pixel_votes.c import.c inspection.c ledger.c manifest.c maps.c mosaic.c page_paint.c
          palette_log.c remake.c seams.c sieve.c survey.c upscale.c workshop.c zip_output.c
  USES pack PkgConfig::libxxhash PkgConfig::libzip PkgConfig::popt PkgConfig::stb)
