burnish_module(packtool
  SOURCES atlas.c catalogue.c catalogue_json.c contact_sheet.c dump.c external.c import.c ledger.c
          manifest.c maps.c mosaic.c page_paint.c palette_log.c survey.c upscale.c workshop.c
  USES pack PkgConfig::libxxhash PkgConfig::libzip PkgConfig::popt PkgConfig::stb)
