//! The GPU's cull and sort, against the CPU's.

use glam::Vec3;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use safari_render::{Error, Sort};
use safari_sim::{Batch, Bearing, Facing, Kind, Quality, Sprite};

use super::*;

const SIZE: (u32, u32) = (160, 100);
const KINDS: [Kind; 6] =
    [Kind::CONIFER, Kind::PIG, Kind::BOULDER, Kind::GRASS, Kind::STEEL, Kind::custom(9)];

fn backends() -> Vec<Gpu> {
    let wanted: &[_] =
        if cfg!(target_os = "linux") { &[Some("(vulkan)"), Some("(gl)")] } else { &[None] };
    wanted.iter().map(|&backend| Gpu::headless(backend).unwrap()).collect()
}

/// Places are on a coarse grid round the eye, so that many sprites are at one distance.
fn sprite() -> impl Strategy<Value = Sprite> {
    let facing = prop_oneof![
        4 => Just(Facing::Left),
        4 => Just(Facing::Right),
        1 => (0.0..6.3).prop_map(|bearing| Facing::Fixed(Bearing(bearing))),
        1 => any::<[i8; 3]>().prop_map(|reach| Facing::Rod(Vec3::from(reach.map(f32::from)) / 40.0)),
    ];
    let place = (-6..6, -3..12, 0..3, prop::sample::select(&[0.7, 1.0, 31.0][..]));
    (place, 0..KINDS.len(), 0.05_f32..2.0, facing, any::<[u8; 4]>()).prop_map(
        |((x, y, z, spacing), kind, size, facing, tint)| {
            let mut sprite = Sprite::new(
                KINDS[kind],
                0,
                Vec3::new(x as f32 * spacing, y as f32 * spacing, 0.4 * z as f32),
                size,
            );
            (sprite.facing, sprite.tint) =
                (facing, [tint[0], tint[1], tint[2], tint[3].saturating_mul(3)]);
            sprite
        },
    )
}

fn frame() -> impl Strategy<Value = Frame> {
    let sprites = || {
        prop_oneof![prop::collection::vec(sprite(), 0..9), prop::collection::vec(sprite(), 0..2600)]
    };
    let batch = (sprites(), -2..3).prop_map(|(sprites, east)| {
        let mut batch = Batch::new(sprites);
        batch.offset.x = east as f32;
        batch
    });
    (sprites(), prop::collection::vec(batch, 0..4), prop::array::uniform3(-0.5_f32..0.5)).prop_map(
        |(sprites, batches, [heading, roll, pitch])| {
            let mut frame = Frame::default();
            (frame.sprites, frame.batches, frame.quality) = (sprites, batches, Quality::Low);
            (frame.camera.heading, frame.camera.roll, frame.camera.pitch) =
                (Bearing(heading.into()), roll, pitch / 3.0);
            frame
        },
    )
}

fn check(cases: u32, test: impl FnMut(Frame)) {
    let config =
        Config { cases, max_shrink_iters: 0, failure_persistence: None, ..Config::default() };
    let test = std::cell::RefCell::new(test);
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let outcome = runner.run(&frame(), |frame| {
        test.borrow_mut()(frame);
        Ok(())
    });
    assert!(outcome.is_ok(), "a frame failed, as is printed above");
}

fn both(gpu: &Gpu, renderer: &mut Renderer, frame: &Frame, size: (u32, u32)) -> [RgbaImage; 2] {
    [Sort::Cpu, Sort::Gpu].map(|sort| {
        renderer.options.sort = Some(sort);
        draw(gpu, renderer, frame, size)
    })
}

#[test]
fn any_sprites_and_batches_give_the_same_picture_and_shadows_ties_included() {
    for gpu in backends() {
        let mut renderer = renderer(&gpu, &ATLAS);
        check(16, |frame| {
            for background in [Some([40; 3]), None] {
                renderer.options.plain_background = background;
                let [on_cpu, on_gpu] = both(&gpu, &mut renderer, &frame, SIZE);
                assert_eq!(
                    difference(&on_cpu, &on_gpu),
                    0.0,
                    "{:?}",
                    gpu.adapter.get_info().backend
                );
            }
        });
    }
}

#[test]
fn a_batch_is_drawn_as_its_sprites_in_the_list_would_be_with_or_without_the_cull() {
    let mut renderer = renderer(&GPU, &ATLAS);
    (renderer.options.sort, renderer.options.plain_background) = (Some(Sort::Cpu), Some([40; 3]));
    check(24, |frame| {
        let mut listed = frame.clone();
        (listed.sprites, listed.batches) = (frame.all_sprites().collect(), vec![]);
        for (cull_hidden, tolerance) in [(false, 0.0), (true, 0.001)] {
            renderer.options.cull_hidden = cull_hidden;
            let [batched, listed] =
                [&frame, &listed].map(|frame| draw(&GPU, &mut renderer, frame, SIZE));
            assert!(difference(&batched, &listed) <= tolerance);
        }
    });
}

#[test]
fn a_deep_wood_in_a_batch_is_culled_by_its_clusters_to_the_same_picture() {
    let tree = |n: u32| {
        let place =
            Vec3::new((n as f32 * 0.618).fract() * 300.0 - 150.0, n as f32 * 0.01 - 20.0, 0.0);
        Sprite::new(Kind::CONIFER, (n % 2) as u8, place, 3.0 + (n % 7) as f32)
    };
    let (mut renderer, mut frame) = (renderer(&GPU, &ATLAS), Frame::default());
    renderer.options.plain_background = Some([200; 3]);
    frame.batches.push(Batch::new((0..30_000).map(tree).collect()));
    frame.batches[0].offset = Vec3::new(3.0, 1.0, -0.5);
    let canvas = Canvas::new(&GPU, 480, 300).unwrap();
    for (heading, roll, pitch) in [(0.0, 0.0, 0.0), (0.6, 0.3, 0.15), (-2.0, -0.2, -0.1)] {
        (frame.camera.heading, frame.camera.roll, frame.camera.pitch) =
            (Bearing(heading), roll, pitch);
        let [whole, culled] = [false, true].map(|cull_hidden| {
            (renderer.options.sort, renderer.options.cull_hidden) = (Some(Sort::Cpu), cull_hidden);
            (renderer.draw(&frame, canvas.view()).unwrap().sprites, canvas.read().unwrap())
        });
        assert!(
            culled.0 < whole.0 / 2 && difference(&whole.1, &culled.1) <= 0.001,
            "{} {}",
            whole.0,
            culled.0
        );
    }
}

#[test]
fn the_tour_looks_the_same_with_its_plants_kept_on_the_gpu() {
    let size = (400, 250);
    for gpu in backends() {
        let (mut renderer, mut batched) = (renderer(&gpu, &ATLAS), Frame::default());
        let mut view = View::new(size.0, size.1).with_quality(Quality::Medium);
        for ride in Ride::new(Route::classic()).tour().step_by(700).take(4) {
            let mut listed = Frame::default();
            for (frame, batches) in [(&mut listed, false), (&mut batched, true)] {
                view.batches = batches;
                ride.frame(&view, frame);
            }
            assert!(batched.sprites.len() < listed.sprites.len() / 2);
            let [on_cpu, on_gpu] = both(&gpu, &mut renderer, &batched, size);
            assert_eq!(difference(&on_cpu, &on_gpu), 0.0);
            // The list leaves out each plant that a hill hides, and so its shadow too.
            renderer.options.sort = Some(Sort::Cpu);
            assert!(difference(&on_gpu, &draw(&gpu, &mut renderer, &listed, size)) < 0.005);
        }
    }
}

fn with_limits(limits: wgpu::Limits) -> Gpu {
    let mut gpu = GPU.clone();
    let descriptor = wgpu::DeviceDescriptor { required_limits: limits, ..Default::default() };
    (gpu.device, gpu.queue) = pollster::block_on(gpu.adapter.request_device(&descriptor)).unwrap();
    gpu
}

#[test]
fn more_sprites_than_one_binding_holds_are_sorted_and_too_many_are_a_plain_error() {
    let gpu =
        with_limits(wgpu::Limits { max_storage_buffer_binding_size: 96_000, ..Default::default() });
    let mut renderer = renderer(&gpu, &ATLAS);
    renderer.options.plain_background = Some([40; 3]);
    check(8, |frame| {
        let [on_cpu, on_gpu] = both(&gpu, &mut renderer, &frame, SIZE);
        assert_eq!(difference(&on_cpu, &on_gpu), 0.0);
    });
    let mut frame = Frame::default();
    frame.sprites = vec![Sprite::new(Kind::PIG, 0, Vec3::Y * 9.0, 1.0); 13_000];
    let canvas = Canvas::new(&gpu, 8, 8).unwrap();
    assert!(matches!(
        renderer.draw(&frame, canvas.view()),
        Err(Error::Limit { needed: 13_000, .. })
    ));
}

#[test]
fn a_device_with_no_compute_draws_on_the_cpu() {
    let gpu = with_limits(wgpu::Limits::downlevel_webgl2_defaults());
    let (mut renderer, canvas) = (renderer(&gpu, &ATLAS), Canvas::new(&gpu, 8, 8).unwrap());
    let frame = frame_of(&tour_at(0), SIZE);
    assert_eq!(renderer.draw(&frame, canvas.view()).unwrap().sort, Sort::Cpu);
    renderer.options.sort = Some(Sort::Gpu);
    assert!(matches!(renderer.draw(&frame, canvas.view()), Err(Error::NoCompute)));
}

#[test]
fn the_gpu_reports_its_sort_and_how_many_it_kept() {
    let (mut renderer, canvas) = (renderer(&GPU, &ATLAS), Canvas::new(&GPU, 160, 100).unwrap());
    let frame = frame_of(&tour_at(0), SIZE);
    renderer.options.sort = Some(Sort::Cpu);
    let kept = renderer.draw(&frame, canvas.view()).unwrap().sprites;
    (renderer.options.sort, renderer.options.time_gpu) = (Some(Sort::Gpu), true);
    renderer.draw(&frame, canvas.view()).unwrap();
    let arrived = (0..2).find_map(|_| {
        GPU.finish().unwrap();
        renderer.gpu_times().next()
    });
    let times = arrived.unwrap();
    assert!(times.sort.is_some() && times.sprites_drawn == Some(kept), "{times:?} {kept}");
}
