pragma ComponentBehavior: Bound

import QtQuick
import QtQuick3D

// The scene's fixed parts. app/viewport/Scene.cpp finds them by name, and adds the models.
View3D {
    id: view

    required property url shaders

    // app/viewport/Uniforms.cpp sets the values.
    component Solid: CustomMaterial {
        property matrix4x4 skyValues
        property matrix4x4 lightValues
        property matrix4x4 fadeValues
        property matrix4x4 sunMatrix
        property matrix4x4 slotPlacesA
        property matrix4x4 slotPlacesB
        property matrix4x4 slotColoursA
        property matrix4x4 slotColoursB

        shadingMode: CustomMaterial.Unshaded
        vertexShader: `${view.shaders}/${objectName}.vert`
        fragmentShader: `${view.shaders}/${objectName}.frag`
    }

    component Shadowed: Solid {
        property TextureInput shadowMap: TextureInput {
            texture: shadowTexture
        }
    }

    // The picture's own alpha stays 1, or the window would show through it.
    component Blended: Solid {
        sourceBlend: CustomMaterial.SrcAlpha
        destinationBlend: CustomMaterial.OneMinusSrcAlpha
        sourceAlphaBlend: CustomMaterial.Zero
        destinationAlphaBlend: CustomMaterial.One
    }

    component Textured: Solid {
        property TextureInput atlas: TextureInput {
            texture: atlasTexture
        }
    }

    component TexturedAndShadowed: Shadowed {
        property TextureInput atlas: TextureInput {
            texture: atlasTexture
        }
    }

    component TexturedAndFading: Blended {
        property TextureInput atlas: TextureInput {
            texture: atlasTexture
        }

        depthDrawMode: Material.AlwaysDepthDraw
    }

    camera: PerspectiveCamera {}

    environment: SceneEnvironment {
        backgroundMode: SceneEnvironment.Color
        tonemapMode: SceneEnvironment.TonemapModeNone
    }

    extensions: ShadowPass {
        id: shadowPass
    }

    Texture {
        id: shadowTexture
        textureProvider: shadowPass
        minFilter: Texture.Nearest
        magFilter: Texture.Nearest
    }

    Texture {
        id: atlasTexture
        objectName: "atlas"
        generateMipmaps: true
        mipFilter: Texture.Linear
    }

    // Keeps meshes on the GPU while they are out of view.
    ResourceLoader {}

    Solid { objectName: "vertex" }
    Solid { objectName: "vertex-instanced" }
    Solid { objectName: "vertex-lamps" }
    Solid { objectName: "vertex-lamps-instanced" }
    Shadowed { objectName: "pixel" }
    Shadowed { objectName: "pixel-instanced" }
    Shadowed { objectName: "pixel-lamps" }
    Shadowed { objectName: "pixel-lamps-instanced" }
    Solid { objectName: "depth" }
    Solid { objectName: "depth-instanced" }
    Textured { objectName: "textured" }
    Textured { objectName: "textured-instanced" }
    TexturedAndShadowed { objectName: "textured-pixel" }
    TexturedAndShadowed { objectName: "textured-pixel-instanced" }
    TexturedAndFading { objectName: "textured-distant" }
    TexturedAndFading { objectName: "textured-distant-instanced" }
    Textured { objectName: "textured-depth" }
    Textured { objectName: "textured-depth-instanced" }
    Solid { objectName: "sky"; depthDrawMode: Material.NeverDepthDraw }
    Blended { objectName: "distant"; depthDrawMode: Material.AlwaysDepthDraw }
    Blended { objectName: "distant-instanced"; depthDrawMode: Material.AlwaysDepthDraw }
    Blended {
        property TextureInput shoreField: TextureInput {
            texture: Texture {
                objectName: "shore"
                tilingModeHorizontal: Texture.ClampToEdge
                tilingModeVertical: Texture.ClampToEdge
            }
        }

        objectName: "sea-instanced"
        cullMode: Material.NoCulling
        depthDrawMode: Material.NeverDepthDraw
    }
    Blended { objectName: "blob-instanced" }
    Blended { objectName: "halo-instanced"; destinationBlend: CustomMaterial.One }
}
