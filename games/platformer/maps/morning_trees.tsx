<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="morning_trees" tilewidth="96" tileheight="112" tilecount="5" columns="5" objectalignment="bottom">
 <image source="../images/morning_trees.png" width="480" height="112" />
</tileset>