<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="morning_shrubs" tilewidth="32" tileheight="32" tilecount="5" columns="5" objectalignment="bottom">
 <image source="../images/morning_shrubs.png" width="160" height="32" />
</tileset>