//! Sprites and art of your own, drawn with your own wgpu device into your own texture.
//!
//! It saves `lanterns.png`.

use safari_render::{Art, Atlas, Renderer, Sheet, wgpu};
use safari_sim::glam::Vec3;
use safari_sim::{Frame, Kind, Sprite};

const LANTERN: Kind = Kind::custom(0);
/// Each pose is a group. Its origin is the sprite's place, and 1,000 units are the sprite's size.
const SVG: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1000 1000">
  <g id="round" transform="translate(250 1000)">
    <path d="M-12 0h24v-700h-24z" fill="#3B2822"/><circle cy="-820" r="180" fill="#D9603A"/>
  </g>
  <g id="diamond" transform="translate(750 1000)">
    <path d="M-12 0h24v-700h-24z" fill="#3B2822"/><path d="M0-1000l160 190L0-620l-160-190z" fill="#EBC03C"/>
  </g>
</svg>"##;
/// A row of this width is a multiple of 256 bytes, as a copy from a texture needs.
const SIZE: wgpu::Extent3d = wgpu::Extent3d { width: 960, height: 600, depth_or_array_layers: 1 };
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: SIZE,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    });

    let (mut art, mut sheet) = (Art::default(), Sheet::new(SVG, &["round", "diamond"]));
    sheet.casts_shadow = true;
    art.insert(LANTERN, &sheet)?;
    let mut renderer = Renderer::new(&device, &queue, FORMAT, &Atlas::new(&art, SIZE.height))?;

    // An empty plain, from 1.2 m up and looking north.
    let mut frame = Frame::default();
    frame.sprites.extend((0..200_u8).map(|n| {
        let place = Vec3::new(f32::from(n % 4) * 3.0 - 4.5, 5.0 + f32::from(n / 4) * 3.0, 0.0);
        Sprite::new(LANTERN, n / 4 % 2, place, 2.0)
    }));
    renderer.draw(&frame, &texture.create_view(&Default::default()))?;

    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: (4 * SIZE.width * SIZE.height).into(),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let layout =
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIZE.width), ..Default::default() };
    let mut encoder = device.create_command_encoder(&Default::default());
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        SIZE,
    );
    queue.submit([encoder.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., drop);
    device.poll(wgpu::PollType::wait_indefinitely())?;
    let pixels = buffer.get_mapped_range(..)?;
    Ok(image::save_buffer(
        "lanterns.png",
        &pixels,
        SIZE.width,
        SIZE.height,
        image::ColorType::Rgba8,
    )?)
}
