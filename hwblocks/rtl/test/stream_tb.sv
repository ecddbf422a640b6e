// The host of an exported design, for simulation only. It plays test/inputs.hex into one stream and
// compares the other with test/expected.hex, twice: at full speed, and after a reset with random
// stalls on both sides. It prints PASS, or stops with $fatal at the first difference.
module stream_tb #(
    parameter int InBits   = 8,
    parameter int OutBits  = 32,
    parameter int Inputs   = 1,
    parameter int Outputs  = 1,
    parameter int Patience = 1000  // the most clocks to wait for an output
) (
    output logic clk_o,
    output logic rst_no,

    output logic              in_valid_o,
    input  logic              in_ready_i,
    output logic [InBits-1:0] in_data_o,

    input  logic               out_valid_i,
    output logic               out_ready_o,
    input  logic [OutBits-1:0] out_data_i
);

  logic [ InBits-1:0] inputs  [ Inputs];
  logic [OutBits-1:0] expected[Outputs];

  // $readmemh only warns of a missing file, and nothing would equal nothing.
  task automatic require(input string path);
    int file;
    file = $fopen(path, "r");
    if (file == 0) $fatal(1, "FAIL: cannot open %s; run this in the design's folder", path);
    $fclose(file);
  endtask

  task automatic tick;
    clk_o = 1'b1;
    #1 clk_o = 1'b0;
  endtask

  task automatic play(input int stall_percent);
    int sent = 0, received = 0, waited = 0;
    bit taken = 1'b0;
    {rst_no, in_valid_o, out_ready_o} = '0;
    #1 tick();
    rst_no = 1'b1;
    while (received < Outputs) begin
      if (taken || !in_valid_o) in_valid_o = sent < Inputs && $urandom_range(99) >= stall_percent;
      in_data_o   = in_valid_o ? inputs[sent] : '1;
      out_ready_o = $urandom_range(99) >= stall_percent;
      #1 taken = in_valid_o && in_ready_i;
      if (taken) sent++;
      if (out_valid_i && out_ready_o) begin
        if (out_data_i !== expected[received]) begin
          $fatal(1, "FAIL: output %0d is %h, not %h", received, out_data_i, expected[received]);
        end
        received++;
        waited = 0;
      end
      waited++;
      if (waited > Patience) $fatal(1, "FAIL: output %0d never came", received);
      tick();
    end
  endtask

  initial begin
    require("test/inputs.hex");
    require("test/expected.hex");
    $readmemh("test/inputs.hex", inputs);
    $readmemh("test/expected.hex", expected);
    clk_o = 1'b0;
    play(0);
    play(30);
    $display("PASS: %0d outputs, with and without stalls", Outputs);
    $finish;
  end

endmodule
