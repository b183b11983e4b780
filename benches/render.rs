//! What the renderer's cull and sort cost: `cargo bench -p safari-benches --bench render`.
//!
//! The stages are private, so this reads the renderer's own stopwatch.

#[path = "../crates/app/src/benchmark/scenes/synthetic.rs"]
#[allow(dead_code, reason = "only the forest is drawn here")]
mod synthetic;

use safari_render::{Art, Atlas, Canvas, Error, Gpu, Renderer, Sharpen, Sheet, Sort};

use synthetic::{Layout, Synthetic};

const FRAMES: u32 = 15;

fn main() -> Result<(), Error> {
    let gpu = Gpu::headless(None)?;
    let canvas = Canvas::new(&gpu, 1920, 1080)?;
    let mut art = Art::default();
    art.insert(synthetic::KIND, &Sheet::new(synthetic::SVG, &synthetic::POSES))?;
    let atlas = Atlas::new(&art, 2 * synthetic::TEXELS);
    let mut renderer = Renderer::new(&gpu.device, &gpu.queue, Canvas::FORMAT, &atlas)?;
    (renderer.options.sharpen, renderer.options.sort) = (Sharpen::Never, Some(Sort::Cpu));

    println!("The forest at 1920x1080: medians of {FRAMES} frames, in ms");
    println!(
        "{:>9} {:>12} {:>7} {:>7} {:>7} {:>7}",
        "sprites", "hidden ones", "cull", "hide", "sort", "pack"
    );
    for count in [10_000, 100_000, 1_000_000] {
        let mut forest = Synthetic::new(Layout::Forest, count);
        for (cull_hidden, label) in [(false, "drawn"), (true, "skipped")] {
            renderer.options.cull_hidden = cull_hidden;
            let mut stages: [Vec<_>; 4] = Default::default();
            for number in 0..FRAMES {
                forest.advance(4 * number);
                let cpu = renderer.draw(&forest.frame, canvas.view())?.cpu;
                gpu.finish()?;
                stages
                    .iter_mut()
                    .zip([cpu.cull, cpu.hide, cpu.sort, cpu.pack])
                    .for_each(|(times, time)| times.push(time));
            }
            let [cull, hide, sort, pack] = stages.map(|mut times| {
                times.sort();
                times[times.len() / 2].as_secs_f64() * 1000.0
            });
            println!("{count:>9} {label:>12} {cull:>7.2} {hide:>7.2} {sort:>7.2} {pack:>7.2}");
        }
    }
    Ok(())
}
