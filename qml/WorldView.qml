pragma ComponentBehavior: Bound

import QtQuick
import QtQuick3D

// The scene's fixed parts. app/viewport/Scene.cpp finds them by name, and adds the models.
View3D {
    id: view

    required property url shaders
    required property bool canGather

    // app/viewport/Uniforms.cpp sets the values.
    component Solid: CustomMaterial {
        property matrix4x4 skyValues
        property matrix4x4 lightValues
        property matrix4x4 fadeValues
        property matrix4x4 sunMatrix
        property matrix4x4 slotsA
        property matrix4x4 slotsB
        property vector3d renderOrigin

        // Reading every shader at the start would hold up the first frame.
        property bool needed
        property string fragmentSuffix: "frag"

        shadingMode: CustomMaterial.Unshaded
        vertexShader: needed ? `${view.shaders}/${objectName}.vert` : ""
        fragmentShader: needed ? `${view.shaders}/${objectName}.${fragmentSuffix}` : ""
    }

    // The picture's own alpha stays 1, or the window would show through it.
    component Blended: Solid {
        sourceBlend: CustomMaterial.SrcAlpha
        destinationBlend: CustomMaterial.OneMinusSrcAlpha
        sourceAlphaBlend: CustomMaterial.Zero
        destinationAlphaBlend: CustomMaterial.One
    }

    component Shadowed: Solid {
        property TextureInput shadowMap: TextureInput { texture: shadowTexture }

        fragmentSuffix: view.canGather ? "frag" : "no-gather.frag"
    }

    component Textured: Solid {
        property TextureInput atlas: TextureInput { texture: atlasTexture }
    }

    component TexturedAndShadowed: Shadowed {
        property TextureInput atlas: TextureInput { texture: atlasTexture }
    }

    component TexturedAndFading: Blended {
        property TextureInput atlas: TextureInput { texture: atlasTexture }

        depthDrawMode: Material.AlwaysDepthDraw
    }

    component Sea: Blended {
        property TextureInput shoreField: TextureInput { texture: shoreTexture }

        cullMode: Material.NoCulling
        depthDrawMode: Material.NeverDepthDraw
    }

    // One step of an effect, which reads the step before it.
    component Step: Solid {
        id: step

        property RenderPass after
        property TextureInput source: TextureInput {
            texture: Result { textureProvider: step.after }
        }

        depthDrawMode: Material.NeverDepthDraw
    }

    component Result: Texture {
        tilingModeHorizontal: Texture.ClampToEdge
        tilingModeVertical: Texture.ClampToEdge
    }

    camera: PerspectiveCamera {}

    environment: SceneEnvironment {
        backgroundMode: SceneEnvironment.Color
        antialiasingQuality: SceneEnvironment.High
        tonemapMode: SceneEnvironment.TonemapModeNone
    }

    // Those of core/view/Pass.h, backwards, since Quick3D starts from the end.
    extensions: [
        RenderPass {},
        RenderPass { id: refractionPass },
        RenderPass { id: reflectionPass },
        RenderPass { id: bloomDownPass },
        RenderPass { id: bloomAcrossPass },
        RenderPass { id: ambientBlurPass },
        RenderPass { id: ambientPass },
        RenderPass { id: prepass },
        RenderPass { id: shadowPass }
    ]

    Result {
        id: shadowTexture
        textureProvider: shadowPass
        minFilter: Texture.Nearest
        magFilter: Texture.Nearest
    }

    Result {
        id: shoreTexture
        objectName: "shore"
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
    Shadowed { objectName: "soft" }
    Shadowed { objectName: "soft-instanced" }
    Shadowed { objectName: "soft-lamps" }
    Shadowed { objectName: "soft-lamps-instanced" }
    Blended { objectName: "distant"; depthDrawMode: Material.AlwaysDepthDraw }
    Blended { objectName: "distant-instanced"; depthDrawMode: Material.AlwaysDepthDraw }
    Solid { objectName: "depth" }
    Solid { objectName: "depth-instanced" }
    Solid { objectName: "prepass" }
    Solid { objectName: "prepass-instanced" }
    Solid { objectName: "mirrored"; cullMode: Material.FrontFaceCulling }
    Solid { objectName: "mirrored-instanced"; cullMode: Material.FrontFaceCulling }
    Solid { objectName: "sunk" }
    Solid { objectName: "sunk-instanced" }

    Textured { objectName: "textured" }
    Textured { objectName: "textured-instanced" }
    TexturedAndShadowed { objectName: "textured-pixel" }
    TexturedAndShadowed { objectName: "textured-pixel-instanced" }
    TexturedAndShadowed { objectName: "textured-soft" }
    TexturedAndShadowed { objectName: "textured-soft-instanced" }
    TexturedAndFading { objectName: "textured-distant" }
    TexturedAndFading { objectName: "textured-distant-instanced" }
    Textured { objectName: "textured-depth" }
    Textured { objectName: "textured-depth-instanced" }
    Textured { objectName: "textured-prepass" }
    Textured { objectName: "textured-prepass-instanced" }
    Textured { objectName: "textured-mirrored"; cullMode: Material.FrontFaceCulling }
    Textured { objectName: "textured-mirrored-instanced"; cullMode: Material.FrontFaceCulling }
    Textured { objectName: "textured-sunk" }
    Textured { objectName: "textured-sunk-instanced" }

    Solid { objectName: "sky"; depthDrawMode: Material.NeverDepthDraw }
    Solid {
        objectName: "mirrored-sky"
        cullMode: Material.FrontFaceCulling
        depthDrawMode: Material.NeverDepthDraw
    }
    Sea { objectName: "sea-instanced" }
    Sea {
        property TextureInput reflection: TextureInput {
            texture: Result { textureProvider: reflectionPass }
        }
        property TextureInput refraction: TextureInput {
            texture: Result { textureProvider: refractionPass }
        }

        objectName: "glassy-sea-instanced"
    }
    Blended { objectName: "blob-instanced" }
    Blended { objectName: "halo-instanced"; destinationBlend: CustomMaterial.One }
    Blended {
        objectName: "patch-instanced"
        sourceBlend: CustomMaterial.One
        cullMode: Material.NoCulling
        depthDrawMode: Material.NeverDepthDraw
    }
    Solid { objectName: "lacquer-instanced" }

    Step { objectName: "ambient"; after: prepass }
    Step {
        property TextureInput distances: TextureInput {
            texture: Result { textureProvider: prepass }
        }

        objectName: "ambient-blur"
        after: ambientPass
    }
    Step {
        objectName: "darken"
        after: ambientBlurPass
        sourceBlend: CustomMaterial.Zero
        destinationBlend: CustomMaterial.SrcColor
        sourceAlphaBlend: CustomMaterial.Zero
        destinationAlphaBlend: CustomMaterial.One
    }
    Step { objectName: "bloom-across"; after: prepass }
    Step { objectName: "bloom-down"; after: bloomAcrossPass }
    Step {
        objectName: "bloom"
        after: bloomDownPass
        sourceBlend: CustomMaterial.One
        destinationBlend: CustomMaterial.OneMinusSrcColor
        sourceAlphaBlend: CustomMaterial.Zero
        destinationAlphaBlend: CustomMaterial.One
    }
}
