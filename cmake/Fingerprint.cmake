# Writes GAME's fingerprint as the Lua module MODULE.
file(SHA1 ${GAME} fingerprint)
file(WRITE ${MODULE} "return \"${fingerprint}\"\n")
