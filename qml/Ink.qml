pragma Singleton

import QtQuick

// The colours and the scale of everything drawn over the world.
QtObject {
    // The size of text, and of all that holds it. Main.qml sets it.
    property real zoom: 1

    // On dark plates.
    readonly property color paper: "#fbf2df"
    readonly property color faint: "#d9cbb8"
    readonly property color gold: "#ffd27d"
    readonly property color nitro: "#7cc4f0"
    readonly property color health: "#3f8a4c"
    readonly property color mana: "#3d70bc"
    readonly property color foe: "#c8433a"
    readonly property color warning: "#ff8b7e"
    readonly property color night: "#2a201c"
    readonly property color plate: "#c42a201c"
    readonly property color sheet: "#eb2a201c"
    readonly property color track: "#33ffffff"

    // On cards, which are of paper.
    readonly property color pen: "#3a2a22"
    readonly property color pencil: "#73604f"
    readonly property color fold: "#eddcbb"
    readonly property color accent: "#b5452a"
    readonly property color error: "#e68c1d26"

    function px(points: real): int {
        return Math.round(points * zoom);
    }
}
