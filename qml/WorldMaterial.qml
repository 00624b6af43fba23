import QtQuick
import QtQuick3D

// The uniforms that every material has. app/viewport/Uniforms.cpp sets them.
CustomMaterial {
    property matrix4x4 skyValues
    property matrix4x4 lightValues
    property matrix4x4 fadeValues
    property matrix4x4 sunMatrix
    property matrix4x4 slotsA
    property matrix4x4 slotsB
    property vector3d renderOrigin

    shadingMode: CustomMaterial.Unshaded
}
