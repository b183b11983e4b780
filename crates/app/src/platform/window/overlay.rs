//! Draws egui over the frame, at the window's native resolution.

use winit::event::WindowEvent;

use super::Screen;

/// In a window that is taller than this many points, the UI scales up with it.
const DESIGNED_HEIGHT: f32 = 800.0;

pub(crate) struct Overlay {
    state: egui_winit::State,
    renderer: egui_wgpu::Renderer,
}

impl Overlay {
    pub(crate) fn new(screen: &Screen, fonts: egui::FontDefinitions) -> Self {
        let (window, device) = (&*screen.window, &screen.gpu.device);
        let state = egui_winit::State::new(
            egui::Context::default(),
            egui::ViewportId::ROOT,
            window,
            Some(window.scale_factor() as f32),
            None,
            Some(device.limits().max_texture_dimension_2d as usize),
        );
        state.egui_ctx().set_fonts(fonts);
        Self {
            state,
            renderer: egui_wgpu::Renderer::new(device, screen.format(), Default::default()),
        }
    }

    pub(crate) fn event(&mut self, screen: &Screen, event: &WindowEvent) {
        // Key events are withheld, or egui would move its own focus on Tab and the arrows.
        if !matches!(event, WindowEvent::KeyboardInput { .. }) {
            _ = self.state.on_window_event(&screen.window, event);
        }
    }

    /// Draws what `show` lays out, at so many times its usual size. Returns whether egui needs another frame.
    pub(crate) fn draw(
        &mut self,
        screen: &Screen,
        target: &wgpu::TextureView,
        scale: f32,
        show: impl FnMut(&mut egui::Ui),
    ) -> bool {
        let (device, queue) = (&screen.gpu.device, &screen.gpu.queue);
        let context = self.state.egui_ctx().clone();
        let points = target.texture().height() as f32 / screen.window.scale_factor() as f32;
        context.set_zoom_factor((points / DESIGNED_HEIGHT).max(1.0) * scale);
        let mut output = context.run_ui(self.state.take_egui_input(&screen.window), show);
        self.state.handle_platform_output(&screen.window, output.platform_output);
        for (id, deltas) in output.textures_delta.set.drain() {
            for delta in &deltas {
                self.renderer.update_texture(device, queue, id, delta);
            }
        }

        let jobs = context.tessellate(output.shapes, output.pixels_per_point);
        let descriptor = egui_wgpu::ScreenDescriptor {
            size_in_pixels: [target.texture().width(), target.texture().height()],
            pixels_per_point: output.pixels_per_point,
        };
        let mut encoder = device.create_command_encoder(&Default::default());
        let uploads = self.renderer.update_buffers(device, queue, &mut encoder, &jobs, &descriptor);
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("overlay"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        self.renderer.render(&mut pass.forget_lifetime(), &jobs, &descriptor);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        for id in output.textures_delta.free.drain() {
            self.renderer.free_texture(&id);
        }
        context.has_requested_repaint()
    }
}
