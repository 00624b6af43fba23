<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.steadyframe.Steadyframe</id>
  <name>Steadyframe</name>
  <summary>Explore a low-poly island, and see what each frame costs</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      Walk, drive and fly round an island that streams in about you, alone or with others. Fight
      the monsters in the valley, or play chess in the village square.
    </p>
    <p>
      Panels show testers why a frame was slow, and show level authors what is built where while
      they edit a world of their own.
    </p>
  </description>
  <launchable type="desktop-id">steadyframe.desktop</launchable>
  <provides>
    <binary>steadyframe</binary>
    <binary>steadyframe-server</binary>
  </provides>
  <supports>
    <control>keyboard</control>
    <control>pointing</control>
    <control>gamepad</control>
  </supports>
  <content_rating type="oars-1.1">
    <content_attribute id="violence-fantasy">moderate</content_attribute>
    <content_attribute id="social-chat">intense</content_attribute>
  </content_rating>
</component>
