import QtQuick

// Something that the pointer selects by moving over it. A pointer that only happens to lie there
// selects nothing, so it never fights the keys.
MouseArea {
    property var lastSeen: null

    signal pointedAt

    hoverEnabled: true
    onExited: lastSeen = null
    onPositionChanged: mouse => {
        const seen = mapToItem(null, mouse.x, mouse.y);
        if (!pressed && lastSeen && Math.hypot(seen.x - lastSeen.x, seen.y - lastSeen.y) >= 1)
            pointedAt();
        lastSeen = seen;
    }
}
