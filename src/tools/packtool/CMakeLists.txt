burnish_module(packtool
  SOURCES atlas.c authorship.c build.c carried_profile.c catalogue.c catalogue_json.c check.c
          contact_sheet.c dump.c edges.c external.c figures.c foremost.c import.c inspection.c ledger.c
          manifest.c map_joins.c maps.c mosaic.c page_paint.c palette_log.c pick.c pixel_votes.c
          remake.c seams.c sieve.c survey.c upscale.c viewer.c workshop.c zip_output.c
  USES game pack PkgConfig::libxxhash PkgConfig::libzip PkgConfig::popt PkgConfig::stb)
