<?xml version="1.0" encoding="UTF-8"?>
<!-- The system knows the cartridges, and Hatari brings the types of its disks. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-atari-st-program">
    <comment>Atari ST program</comment>
    <magic priority="60"><match type="string" offset="0" value="\x60\x1a"/></magic>
    <glob pattern="*.prg" weight="40"/>
    <glob pattern="*.tos" weight="40"/>
  </mime-type>
  <mime-type type="application/x-burnish-recording">
    <comment>Burnish recording</comment>
    <magic priority="60"><match type="string" offset="0" value="BURNREC\x1a"/></magic>
    <glob pattern="*.rec" weight="40"/>
  </mime-type>
  <mime-type type="application/x-burnish-checkpoint">
    <comment>Burnish checkpoint</comment>
    <magic priority="60"><match type="string" offset="0" value="BURNCKP\x1a"/></magic>
    <glob pattern="*.ckp" weight="40"/>
  </mime-type>
</mime-info>
