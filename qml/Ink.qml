pragma Singleton

import QtQuick

// The colours of everything drawn over the world.
QtObject {
    readonly property color paper: "#f6f1e7"
    readonly property color faint: "#c3c9d4"
    readonly property color gold: "#ffd27d"
    readonly property color nitro: "#7cc4f0"
    readonly property color health: "#3f9a55"
    readonly property color mana: "#3d78c8"
    readonly property color foe: "#c8433a"
    readonly property color warning: "#ff7b6e"
    readonly property color night: "#161b24"
    readonly property color plate: "#b8161b24"
    readonly property color sheet: "#eb161b24"
    readonly property color track: "#33ffffff"
}
