// The feature memory unit (FMU): a synchronous FIFO of beats.
//
// Cost: Depth x Width bits of RAM with one write port and one read port, and three counters.
// A word written on one clock can be read on the next. When full, it refuses a word even on the
// clock that it gives one up. When empty, out_data_o means nothing.
module rce_feature_memory #(
    parameter  int Depth       = 129,
    parameter  int Width       = 8,
    localparam int AddressBits = rce_pkg::index_bits(Depth),
    localparam int CountBits   = $clog2(Depth + 1)
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic             in_valid_i,
    output logic             in_ready_o,
    input  logic [Width-1:0] in_data_i,

    output logic             out_valid_o,
    input  logic             out_ready_i,
    output logic [Width-1:0] out_data_o
);

  localparam logic [AddressBits-1:0] Last = AddressBits'(Depth - 1);

  logic [Width-1:0] words[Depth];
  logic [AddressBits-1:0] head_q, tail_q;
  logic [CountBits-1:0] count_q;
  logic push, pop;

  assign in_ready_o = count_q != CountBits'(Depth);
  assign out_valid_o = count_q != '0;
  assign out_data_o = words[head_q];
  assign push = in_valid_i && in_ready_o;
  assign pop = out_valid_o && out_ready_i;

  always_ff @(posedge clk_i) begin
    if (push) words[tail_q] <= in_data_i;
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      head_q  <= '0;
      tail_q  <= '0;
      count_q <= '0;
    end else begin
      if (push) tail_q <= tail_q == Last ? '0 : tail_q + 1'b1;
      if (pop) head_q <= head_q == Last ? '0 : head_q + 1'b1;
      count_q <= count_q + CountBits'(push) - CountBits'(pop);
    end
  end

endmodule
