// The synapses and the output neuron, for one sample at a time.
//
// Cost: a pulse_frame, a pulse_multiplier for each synapse, and an up/down counter that the
// weights' signs steer.
// count_o is final while done_o is high. load_i may come on the same clock as unload_i.
module pulse_lane #(
    parameter int Synapses  = 5,
    parameter int FrameBits = 8
) (
    input logic clk_i,
    input logic rst_ni,

    input logic [15*Synapses-1:0] magnitudes_i,
    input logic [   Synapses-1:0] negative_i,

    input  logic                          load_i,
    input  logic [FrameBits*Synapses-1:0] pulses_i,
    output logic                          busy_o,

    output logic        done_o,
    input  logic        unload_i,
    output logic [15:0] count_o
);

  localparam int StepBits = $clog2(Synapses + 1) + 1;

  logic [Synapses-1:0] trains, products;
  logic signed [StepBits-1:0] step;

  pulse_frame #(
      .Trains   (Synapses),
      .FrameBits(FrameBits)
  ) u_frame (
      .clk_i,
      .rst_ni,
      .start_i     (load_i),
      .counts_i    (pulses_i),
      .stop_i      (unload_i),
      .busy_o,
      .last_clock_o(done_o),
      .pulses_o    (trains)
  );

  for (genvar j = 0; j < Synapses; j++) begin : gen_synapses
    pulse_multiplier u_multiplier (
        .clk_i,
        .clear_i    (load_i),
        .magnitude_i(magnitudes_i[15*j+:15]),
        .pulse_i    (trains[j]),
        .pulse_o    (products[j])
    );
  end

  always_comb begin
    step = '0;
    for (int j = 0; j < Synapses; j++) begin
      step += {{(StepBits - 1) {products[j] && negative_i[j]}}, products[j]};
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni || load_i) count_o <= '0;
    else count_o <= count_o + {{(16 - StepBits) {step[StepBits-1]}}, step};
  end

endmodule
