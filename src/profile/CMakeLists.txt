set(sources api_channel.c api_draw.c api_image.c api_machine.c arena.c fields.c planar.c profile.c sandbox.c
            signature.c)
burnish_module(profile SOURCES ${sources} USES stream PkgConfig::lua5.4)
