//! The GPU's copy of a mesh.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use neap_core::space::model::Mesh;
use wgpu::BufferUsages;

use crate::error::RenderError;
use crate::frame::Table;
use crate::gpu::Device;
use crate::gpu::mirror::Mirror;

/// As shaders/model.wgsl declares it. What a mesh lacks is zero, but for the colour and the first uvs.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Vertex {
    position: Vec3,
    normal: Vec3,
    uvs: [Vec2; 2],
    tangent: [i16; 4],
    color: [u16; 4],
    joints: [u16; 4],
    weights: [u16; 4],
}

pub const VERTEX_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 3 => Snorm16x4, 4 => Unorm16x4, 5 => Uint16x4, 6 => Unorm16x4
    ],
};

pub struct Geometry {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub index_count: u32,
    /// If it has morph targets: for each, what it adds to each vertex's position and normal.
    pub morphs: Option<wgpu::TextureView>,
}

impl Geometry {
    /// `mesh` has triangles.
    pub fn new(device: &Device, mesh: &Mesh) -> Result<Self, RenderError> {
        let vertices: Vec<Vertex> = (0..mesh.positions.len()).map(|index| vertex(mesh, index)).collect();
        let mut shifts = Table::default();
        for morph in &mesh.morphs {
            let shift = |list: &[Vec3], index: usize| list.get(index).copied().unwrap_or_default().extend(0.0);
            shifts.extend(
                (0..vertices.len()).map(|index| [shift(&morph.positions, index), shift(&morph.normals, index)]),
            );
        }
        Ok(Self {
            vertices: device.filled_buffer(bytemuck::cast_slice(&vertices), BufferUsages::VERTEX),
            indices: device.filled_buffer(bytemuck::cast_slice(&mesh.indices), BufferUsages::INDEX),
            index_count: mesh.indices.len() as u32,
            morphs: (shifts.len() > 0).then(|| Mirror::default().update(device, &mut shifts)).transpose()?,
        })
    }
}

fn vertex(mesh: &Mesh, index: usize) -> Vertex {
    let fractions = |numbers: &[f32; 4]| numbers.map(|number| (number * 65535.0 + 0.5) as u16);
    let position = mesh.positions[index];
    // A slanted projection, so that an image or a material's pattern shows on every side of a mesh that has no uvs.
    let projected = Vec2::new(position.x + position.z * 0.7, position.z * 0.7 - position.y);
    Vertex {
        position,
        normal: mesh.normals.get(index).copied().unwrap_or_default(),
        uvs: [0, 1].map(|set| mesh.uvs[set].get(index).copied().unwrap_or(projected)),
        tangent: mesh.tangents.get(index).map_or([0; 4], |tangent| tangent.map(|number| (number * 32767.0) as i16)),
        color: mesh.colors.get(index).map_or([u16::MAX; 4], fractions),
        joints: mesh.joints.get(index).copied().unwrap_or_default(),
        weights: mesh.joint_weights.get(index).map_or([0; 4], fractions),
    }
}
