//! A file's primitives as meshes of triangles.

use glam::{Vec2, Vec3};
use gltf::json::accessor::Type;
use gltf::json::mesh::{self, Mode, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index};
use neap_core::space::model::{Mesh, Model, Morph};

use super::data::{Data, Rows};
use super::document::Document;
use super::finishes::Finishes;
use super::{Outcome, at, valid};

/// Of one mesh.
const MAX_MORPHS: usize = 1024;
/// The sets of four joints that are read for a vertex, of which it keeps the heaviest four.
const JOINT_SETS: u32 = 4;

/// The numbers are indices into the model's lists.
pub struct Primitive {
    pub mesh: usize,
    pub finish: usize,
    /// How many a skin must have for it; 0 if it does not bend.
    pub joint_count: usize,
}

/// Adds the primitives of a mesh that exists to the model. Those with no triangles are left out.
pub fn read(
    document: &Document,
    index: usize,
    data: &mut Data,
    finishes: &mut Finishes,
    model: &mut Model,
) -> Outcome<Vec<Primitive>> {
    let all = &document.meshes[index].primitives;
    let morphs = all.iter().map(|primitive| primitive.targets.as_ref().map_or(0, Vec::len)).max().unwrap_or(0);
    if morphs > MAX_MORPHS {
        return Err(format!("meshes[{index}]: it has {morphs} morph targets, and the limit is {MAX_MORPHS}"));
    }
    let (mut primitives, list) = (Vec::new(), format!("meshes[{index}].primitives"));
    for (place, primitive) in all.iter().enumerate() {
        let Some(mut mesh) = read_primitive(primitive, data).map_err(at(&list, place))? else { continue };
        data.spend(morphs, size_of::<Morph>())?;
        mesh.morphs.resize(morphs, Morph::default());
        primitives.push(Primitive {
            mesh: model.meshes.len(),
            finish: finishes.of(document, primitive.material, model).map_err(at(&list, place))?,
            joint_count: mesh.joints.iter().flatten().max().map_or(0, |&last| usize::from(last) + 1),
        });
        model.meshes.push(mesh);
    }
    Ok(primitives)
}

/// Reads values for the vertices that a primitive keeps.
struct Vertices<'a, 'data> {
    data: &'a mut Data<'data>,
    /// How many the accessors have.
    count: usize,
    kept: Vec<u32>,
}

impl Vertices<'_, '_> {
    fn rows(&mut self, accessor: Index<Accessor>, types: &[Type]) -> Outcome<Rows> {
        let rows = self.data.rows(accessor, types)?;
        if rows.count() != self.count {
            let (index, count) = (accessor.value(), rows.count());
            return Err(format!("accessors[{index}] has {count} items for {} vertices", self.count));
        }
        self.data.spend(self.kept.len(), rows.width * size_of::<f32>())?;
        Ok(rows)
    }

    fn list<T>(&mut self, accessor: Option<Index<Accessor>>, types: &[Type], make: fn(&[f32]) -> T) -> Outcome<Vec<T>> {
        let Some(accessor) = accessor else { return Ok(Vec::new()) };
        let rows = self.rows(accessor, types)?;
        Ok(self.kept.iter().map(|&vertex| make(rows.row(vertex as usize))).collect())
    }
}

/// Four numbers, of which a missing last one is 1.
fn four(row: &[f32]) -> [f32; 4] {
    [row[0], row[1], row[2], row.get(3).copied().unwrap_or(1.0)]
}

fn read_primitive(primitive: &mesh::Primitive, data: &mut Data) -> Outcome<Option<Mesh>> {
    let named = |semantic| primitive.attributes.get(&Checked::Valid(semantic)).copied();
    let mode = valid(&primitive.mode, "mode")?;
    let has_area = matches!(mode, Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan);
    let Some(positions) = named(Semantic::Positions).filter(|_| has_area) else { return Ok(None) };
    let count = data.rows(positions, &[Type::Vec3])?.count();
    let corners = match primitive.indices {
        Some(indices) => data.indices(indices)?,
        None => data.spend(count, size_of::<u32>()).map(|()| (0..count as u32).collect())?,
    };
    if let Some(corner) = corners.iter().find(|&&corner| corner as usize >= count) {
        return Err(format!("an index is {corner}, and there are {count} vertices"));
    }
    if mode != Mode::Triangles {
        data.spend(corners.len(), 3 * size_of::<u32>())?;
    }
    let mut indices = triangles(corners, mode)?;
    if indices.is_empty() {
        return Ok(None);
    }
    let mut vertices = Vertices { data, count, kept: keep_used(&mut indices, count) };
    let morphs = primitive.targets.iter().flatten().map(|target| {
        let positions = vertices.list(target.positions, &[Type::Vec3], Vec3::from_slice)?;
        Ok(Morph { positions, normals: vertices.list(target.normals, &[Type::Vec3], Vec3::from_slice)? })
    });
    let mut mesh = Mesh {
        indices,
        morphs: morphs.collect::<Outcome<_>>()?,
        positions: vertices.list(Some(positions), &[Type::Vec3], Vec3::from_slice)?,
        normals: vertices
            .list(named(Semantic::Normals), &[Type::Vec3], |row| Vec3::from_slice(row).normalize_or(Vec3::Y))?,
        tangents: vertices.list(named(Semantic::Tangents), &[Type::Vec4], four)?,
        uvs: [
            vertices.list(named(Semantic::TexCoords(0)), &[Type::Vec2], Vec2::from_slice)?,
            vertices.list(named(Semantic::TexCoords(1)), &[Type::Vec2], Vec2::from_slice)?,
        ],
        colors: vertices.list(named(Semantic::Colors(0)), &[Type::Vec4, Type::Vec3], four)?,
        ..Mesh::default()
    };
    let mut sets = Vec::new();
    for set in 0..JOINT_SETS {
        match (named(Semantic::Joints(set)), named(Semantic::Weights(set))) {
            (Some(joints), Some(weights)) => {
                sets.push([vertices.rows(joints, &[Type::Vec4])?, vertices.rows(weights, &[Type::Vec4])?]);
            }
            (None, None) => break,
            _ => return Err(format!("it has only one of JOINTS_{set} and WEIGHTS_{set}")),
        }
    }
    if !sets.is_empty() {
        (mesh.joints, mesh.joint_weights) =
            vertices.kept.iter().map(|&vertex| heaviest(&sets, vertex as usize)).unzip();
    }
    Ok(Some(mesh))
}

fn triangles(corners: Vec<u32>, mode: Mode) -> Outcome<Vec<u32>> {
    let runs = corners.windows(3);
    match mode {
        // Every other triangle of a strip is turned over.
        Mode::TriangleStrip => {
            Ok(runs.enumerate().flat_map(|(at, run)| [run[0], run[1 + at % 2], run[2 - at % 2]]).collect())
        }
        Mode::TriangleFan => Ok(runs.flat_map(|run| [run[1], run[2], corners[0]]).collect()),
        _ if corners.len().is_multiple_of(3) => Ok(corners),
        _ => Err(format!("it has {} corners, and a triangle takes three", corners.len())),
    }
}

/// The vertices to keep, to which `indices` then refer. Some exporters give each primitive a few of one long list.
fn keep_used(indices: &mut [u32], count: usize) -> Vec<u32> {
    if indices.len() >= count {
        return (0..count as u32).collect();
    }
    let mut kept = indices.to_vec();
    kept.sort_unstable();
    kept.dedup();
    indices.iter_mut().for_each(|index| *index = kept.partition_point(|vertex| vertex < index) as u32);
    kept
}

/// The four joints that pull hardest on a vertex, with weights that add up to 1.
fn heaviest(sets: &[[Rows; 2]], vertex: usize) -> ([u16; 4], [f32; 4]) {
    let mut pulls = [(0, 0.0); 4 * JOINT_SETS as usize];
    let all = sets.iter().flat_map(|[joints, weights]| joints.row(vertex).iter().zip(weights.row(vertex)));
    // A joint with no weight may be any number.
    for (pull, (&joint, &weight)) in pulls.iter_mut().zip(all.filter(|(_, weight)| **weight > 0.0)) {
        *pull = (joint as u16, f64::from(weight));
    }
    pulls[..4 * sets.len()].sort_by(|a, b| b.1.total_cmp(&a.1));
    let top = [pulls[0], pulls[1], pulls[2], pulls[3]];
    let sum: f64 = top.iter().map(|(_, weight)| weight).sum();
    let weights = if sum > 0.0 { top.map(|(_, weight)| (weight / sum) as f32) } else { [1.0, 0.0, 0.0, 0.0] };
    (top.map(|(joint, _)| joint), weights)
}
