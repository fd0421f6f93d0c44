<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-sightline-replay">
    <comment>Sightline replay</comment>
    <icon name="sightline"/>
    <glob pattern="*.slr"/>
    <magic priority="60"><match type="string" offset="0" value="\x89SLR\r\n\x1a\n"/></magic>
  </mime-type>
</mime-info>
