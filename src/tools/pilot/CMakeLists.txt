burnish_module(pilot
  SOURCES audit.c danger.c debrief.c ground.c hindsight.c intent.c pilot.c player.c route.c
          route_answer.c search.c
  USES stream PkgConfig::jansson)
